// What the engine and the advisors say of a step, or the question that stands in for it.

const OPTIONS_SHOWN = 4; // The rest are mostly cards out of melds, so they are folded away.

const MARKS = {
  approximate: "The values depend on guesses at forgotten cards",
  assisted: "Played with advice, so left out of the totals",
  "too close to call": "Playing the moves out could not tell them apart",
  "match score": "Judged with the score in mind, not only the round's points",
};

const marksView = (marks) => marks.map((mark) => html("span.mark", { title: MARKS[mark] }, mark));
const verdictWords = (step) => (isFlagged(step) ? `${capital(step.grade)}. ${step.verdict}` : step.verdict);

function verdictPanel(step) {
  const [played, best] = [playedOf(step), bestOf(step)];
  const move = (option) => [prose(option.words), " ", html("span.number", signed(option.value))];
  const row = (name, ...words) => [html("dt", name), html("dd", words)];
  return html(
    `section.panel.verdict.${step.grade}`,
    { tabindex: -1, "data-key": "verdict" },
    reader.picks.has(step) && html("p.note", "In the game"),
    html(
      "header",
      sign(step.grade),
      html("h2", isFlagged(step) && html("span.grade", `${capital(step.grade)} `), step.verdict),
      marksView(step.marks.filter((mark) => capital(mark) !== step.verdict)),
    ),
    html(
      "dl",
      row("Played", prose(capital(step.did)), " ", html("span.number", signed(played.value))),
      played !== best && row(isFlagged(step) ? "Better" : "Best", move(best)),
      row("Why", prose(played.reason)),
    ),
    findingsView(step.findings),
  );
}

/** The reader's own move, kept apart so that the game's verdict is not taken for a verdict on it. */
function pickPanel(step) {
  const [picked, best] = [reader.picks.get(step), bestOf(step)];
  if (!picked) return null;
  const gap = best.value - picked.value;
  const standing = picked === best ? "the best move" : gap > 0 ? `${gap.toFixed(1)} behind the best` : "not the best";
  return html(
    "section.panel.pick",
    { tabindex: -1, "data-key": "pick" },
    html("p.note", "Your pick"),
    html("h2", prose(`${picked.words}: ${standing}`)),
    html("p", prose(picked.reason)),
  );
}

function findingsView(findings) {
  const item = ({ advisor, kind, severity, message }) =>
    html(
      "li",
      html("span.mark.advisor", advisor),
      severity !== "info" && html(`span.grade.${severity}`, ` ${capital(severity)}`),
      html("span.kind", ` ${kind}: `),
      prose(message),
    );
  return findings.length > 0 && html("ul.findings", findings.map(item));
}

function questionPanel(step) {
  const { upcard } = step.position;
  // In an order of their own, because the options come best first.
  const offered = step.options
    .filter((option) => upcard || option.card === reader.holding)
    .sort((one, other) => one.action.localeCompare(other.action));
  const label = (option) => (option.action === "take" ? "Take the upcard" : prose(option.words));
  const question = upcard
    ? "Take the upcard, or draw?"
    : reader.holding
      ? "Knock, or play on?"
      : "Which card would you throw?";
  return html(
    "section.panel.question",
    html("h2", question),
    html("p.note", "The verdict stays hidden until you pick."),
    html(
      "div.buttons",
      offered.map((option) => button(`pick-${option.action}`, label(option), () => pick(step, option))),
      button("answer", "Show the answer", () => pick(step, null)),
    ),
  );
}

function endPanel(step) {
  const { round } = step;
  const more = isOpen(step)
    ? [round.draws && html("p", prose(`${capital(round.draws)}.`)), findingsView(round.findings)]
    : html("p.note", "The ledger stays hidden until you have picked a move at every turn of the round.");
  return html("section.panel.ending", html("h2", round.result), more);
}

function optionsPanel(step) {
  const lookingAt = reader.lookingAt ?? bestOf(step);
  const notable = [playedOf(step), bestOf(step), knockOf(step), reader.picks.get(step)];
  const shown = step.options.filter((option, index) => index < OPTIONS_SHOWN || notable.includes(option));
  const others = step.options.filter((option) => !shown.includes(option));
  const item = (option, index, options) => {
    const above = options[index - 1];
    const repeated = option.reason === above?.reason && ![option, above].includes(bestOf(step));
    const reason = repeated ? "Likewise." : option.reason;
    return html("li", optionView(step, option, reason, option === lookingAt));
  };
  const list = (options) => html("ol", options.map(item));
  const folded = html("summary", plural(others.length, "more move"));
  return panel(
    "options",
    "Every move",
    "Expected points for the round",
    list(shown),
    others.length > 0 && html("details", { open: others.includes(lookingAt) ? "" : null }, folded, list(others)),
  );
}

function optionView(step, option, reason, chosen) {
  const [top, bottom] = [step.options[0].value, step.options.at(-1).value];
  const share = (option.value - Math.min(bottom, 0)) / (Math.max(top, 0) - Math.min(bottom, 0) || 1);
  const facts = [
    `deadwood ${option.deadwood}`,
    option.ginOuts?.length && plural(option.ginOuts.length, "gin out"),
    option.undercut && `undercut ${option.undercut}`,
    option.win && `wins the match ${option.win}`,
    "error" in option && `error ±${option.error.toFixed(2)}`,
  ];
  const key = `option-${step.options.indexOf(option)}`;
  return html(
    "button.option",
    { "data-key": key, "aria-pressed": chosen, onclick: () => lookAt(option) },
    html(
      "span.move",
      html("span.words", prose(option.words)),
      option === playedOf(step) && html(`span.tag.${step.grade}`, "Played"),
      option === bestOf(step) && html("span.tag.best", "Best"),
      option === reader.picks.get(step) && html("span.mark", "your pick"),
      option.tooClose && marksView(["too close to call"]),
      html("span.note", facts.filter(Boolean).join(" · ")),
    ),
    html("span.meter", html("span", { style: `width: ${100 * share}%` })),
    html("span.number", signed(option.value)),
    html("span.number.gap", option.value < top && signed(option.value - top)),
    html("span.reason", prose(reason)),
  );
}
