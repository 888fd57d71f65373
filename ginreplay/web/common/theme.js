// Light or dark: as the system is set, until the reader chooses.

import { html, svg } from "./dom.js";
import { tr } from "./language.js";
import { recall, remember } from "./memory.js";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
let chosen = recall("theme");

const isDark = () => (chosen ? chosen === "dark" : darkSystem.matches);

function applyTheme() {
  document.documentElement.classList.toggle("dark", isDark());
  document.documentElement.classList.toggle("light", !isDark());
  for (const toggle of document.querySelectorAll(".theme")) toggle.setAttribute("aria-pressed", `${isDark()}`);
}

export function toggleTheme() {
  chosen = isDark() ? "light" : "dark";
  remember("theme", chosen);
  applyTheme();
}

export const themeButton = () =>
  html(
    "button.button.theme",
    { type: "button", "aria-label": tr("Dark theme"), "aria-pressed": isDark(), title: tr("Light or dark") },
    { onclick: toggleTheme },
    svg(
      "svg",
      { viewBox: "-10 -10 20 20", "aria-hidden": true },
      svg("circle", { r: 8, fill: "none", stroke: "currentColor", "stroke-width": 2 }),
      svg("path", { d: "M0-8A8 8 0 0 1 0 8Z" }),
    ),
  );

darkSystem.addEventListener("change", applyTheme);
applyTheme();
