// One step of a round, with the ways to the others.

function turnView(step) {
  const { round } = step;
  const said = step.isEnd
    ? endPanel(step)
    : isOpen(step)
      ? [pickPanel(step), verdictPanel(step), optionsPanel(step)]
      : questionPanel(step);
  const ledger =
    round.ledger &&
    isOpen(round.steps.at(-1)) &&
    panel("account", "The round's ledger", null, ledgerView(round.ledger));
  return [
    controls(step),
    html(
      "div.turn",
      html("div.column", tableView(step), said),
      html("div.column", chartPanel(step), deckPanel(step), ledger),
    ),
    html("p.source", round.match.heading),
  ];
}

function controls(step) {
  const near = neighbours(step);
  const to = (key, label, name) =>
    html(
      "button.button",
      // Not `disabled`, which would drop the focus at the last step.
      { "data-key": key, "aria-label": name, title: name, "aria-disabled": !near[key], onclick: () => go(near[key]) },
      label,
    );
  const choices = rounds.map((round) =>
    html("option", { selected: round === step.round ? "" : null }, roundName(round)),
  );
  const onchange = ({ target }) => go(rounds[target.selectedIndex].steps[0]);
  return html(
    "nav.controls",
    { "aria-label": "Turns" },
    html("select.button", { "data-key": "round", "aria-label": "Round", onchange }, choices),
    html(
      "ol.strip",
      step.round.steps.map((each) => html("li", stripLink(each, each === step))),
    ),
    html(
      "div.buttons",
      to("back", "←", "Previous turn"),
      to("next", "→", "Next turn"),
      to("nextMistake", "Next mistake"),
    ),
  );
}

function stripLink(step, current) {
  const flag = isOpen(step) && flagOf(step);
  const label = turnName(step) + (flag ? `: ${flag}` : "");
  return html(
    "a",
    {
      href: `#${step.id}`,
      class: flag,
      title: label,
      "aria-label": label,
      "aria-current": current ? "step" : null,
      "data-key": step.id,
    },
    step.isEnd ? "End" : step.position.upcard ? "Up" : `${step.turn}`,
    flag && sign(flag),
  );
}
