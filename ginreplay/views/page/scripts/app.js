// The address says which step is shown. Everything that the reader does changes it or `reader`, and draws again.

const byId = (id) => document.getElementById(id);
const NO_SPOILERS = "?no-spoilers";
const STORED_AS = "ginreplay-no-spoilers";
const PROBLEMS_SHOWN = 3; // More would push the review off a phone's screen.

let current; // The step shown, or undefined for the summary.

function draw(focusKey = document.activeElement?.dataset.key) {
  const view = byId("view");
  const hadFocus = view.contains(document.activeElement);
  view.replaceChildren(html("div", current ? turnView(current) : summaryView()));
  const target = focusKey && view.querySelector(`[data-key="${focusKey}"]`);
  if (target || hadFocus) (target || view).focus({ preventScroll: true });
  const [strip, here] = [view.querySelector(".strip"), view.querySelector("[aria-current]")];
  if (strip) strip.scrollLeft = here.offsetLeft - (strip.clientWidth - here.offsetWidth) / 2;

  const name = current ? stepName(current) : "Summary";
  document.title = `${name} · ginreplay`;
  byId("spoken").textContent = current?.verdict && isOpen(current) ? `${name}. ${verdictWords(current)}` : name;
  byId("no-spoilers").setAttribute("aria-checked", reader.noSpoilers);
  byId("to-summary").setAttribute("aria-current", !current);
  byId("to-turns").setAttribute("aria-current", Boolean(current));
  if (current) byId("to-turns").href = `#${current.id}`;
}

function follow() {
  const [id] = location.hash.slice(1).split("?");
  const step = steps.find((each) => each.id === id);
  if (!step || !current) scrollTo(0, 0);
  current = step;
  reader.holding = reader.lookingAt = null;
  setNoSpoilers(reader.noSpoilers || location.hash.endsWith(NO_SPOILERS));
}

function go(step) {
  if (!step) return;
  location.hash = step.id;
  follow(); // At once, so that a second key press starts from here.
}

/** The address carries the switch, so that a link can be sent as a puzzle. */
function setNoSpoilers(on) {
  reader.noSpoilers = on;
  if (location.hash !== address()) location.replace(address());
  draw();
}

const address = () => `#${current?.id ?? "summary"}${reader.noSpoilers ? NO_SPOILERS : ""}`;

function hold(code) {
  reader.holding = code;
  draw("pick-discard");
}

function pick(step, option) {
  reader.picks.set(step, option);
  draw(option ? "pick" : "verdict");
}

function lookAt(option) {
  reader.lookingAt = option;
  draw();
}

function setDark(on) {
  document.documentElement.classList.toggle("dark", on);
  byId("theme").setAttribute("aria-pressed", on);
}

function problemsView() {
  const item = ({ level, cause, details }) =>
    html(`li.${level}`, html("p", html("strong", `${capital(level)} `), cause), details && html("pre", details));
  // Warnings about a whole log, such as an engine fitted to other rules, come first and are never folded away.
  const placed = review.problems.filter((problem) => !problem.general);
  const shown = [...review.problems.filter((problem) => problem.general), ...placed.slice(0, PROBLEMS_SHOWN)];
  const others = placed.slice(PROBLEMS_SHOWN);
  return html(
    "section.problems",
    { "aria-label": "Warnings and errors" },
    html("ul", shown.map(item)),
    others.length > 0 && html("details", html("summary", `${others.length} more`), html("ul", others.map(item))),
  );
}

/** The browser remembers the switch, so that the next review does not open on its verdicts. */
function remembered(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Some browsers give a local file no storage.
  }
}

function toggleSpoilers() {
  setNoSpoilers(!reader.noSpoilers);
  remembered((storage) => storage.setItem(STORED_AS, reader.noSpoilers));
}

const toggleTheme = () => setDark(!document.documentElement.classList.contains("dark"));
const toward = (way) => () => go(neighbours(current)[way]);

const KEYS = {
  arrowleft: toward("back"),
  arrowright: toward("next"),
  "[": toward("roundBack"),
  "]": toward("nextRound"),
  p: toward("mistakeBack"),
  n: toward("nextMistake"),
  s: () => go({ id: "summary" }),
  h: toggleSpoilers,
  t: toggleTheme,
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key?.toLowerCase()];
  // Some keyboards need AltGr for the brackets, and it counts as both Ctrl and Alt.
  const shortcut = event.metaKey || event.ctrlKey !== event.altKey;
  if (!action || shortcut) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", () => location.hash !== address() && follow());
byId("no-spoilers").onclick = toggleSpoilers;
byId("theme").onclick = toggleTheme;

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.onchange = () => setDark(darkSystem.matches);
setDark(darkSystem.matches);

if (review.problems.length) byId("problems").append(problemsView());
if (steps.length) byId("to-turns").href = `#${steps[0].id}`;
else byId("to-turns").hidden = true;
reader.noSpoilers = remembered((storage) => storage.getItem(STORED_AS)) === "true";
if (review.oneTurn && !location.hash) go(steps.find((step) => !step.isEnd));
follow();
