// The whole review: the worst moves first, then each match with its rounds and its ledger.

const WORST_SHOWN = 6; // Two rows of three on a desktop.
const WORST_ADDED = 30; // At each call for more, so that thousands are never drawn at once.
const GRADES = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

const ownMoves = steps.filter((step) => !step.isEnd && !step.assisted);
const worstMoves = ownMoves.filter(isFlagged).sort((a, b) => b.cost[0] - a.cost[0] || b.cost[1] - a.cost[1]);

function summaryView() {
  if (!rounds.length) return html("section.panel.ending", html("h1", "There is no match to review"));
  return [headline(), !reader.noSpoilers && worstView(), review.matches.map(matchView)];
}

function headline() {
  const [first, ...others] = review.matches;
  const size = `${plural(rounds.length, "round")} · ${plural(ownMoves.length, "move")} graded`;
  const title = others.length ? plural(review.matches.length, "match", "matches") : first.result;
  const tile = ([grade, grades]) => {
    const count = worstMoves.filter((step) => step.grade === grade).length;
    return html("li", html("strong", sign(grade), `${count}`), count === 1 ? grade : grades);
  };
  const totals = reader.noSpoilers ? ["Verdicts stay hidden until you pick a move at each turn."] : review.totals;
  return html(
    "section.felt.headline",
    html(
      "div",
      html("p.eyebrow", size),
      html("h1", title),
      totals.map((line) => html("p.facts", line)),
      html("a.button", { href: `#${steps[0].id}` }, "Step through the turns →"),
    ),
    !reader.noSpoilers && html("ul.tiles", Object.entries(GRADES).map(tile)),
  );
}

function worstView() {
  if (!worstMoves.length) return ownMoves.length > 0 && html("h2.part", "No move of yours was flagged.");
  const list = html("ol.worst", worstMoves.slice(0, WORST_SHOWN).map(worstMove));
  const more = button("more", `Show more (${worstMoves.length} in all)`, () => {
    const shown = list.children.length;
    list.append(...worstMoves.slice(shown, shown + WORST_ADDED).map(worstMove));
    list.children[shown].firstChild.focus();
    more.hidden = list.children.length === worstMoves.length;
  });
  return html("section.costliest", html("h2.part", "Costliest moves"), list, worstMoves.length > WORST_SHOWN && more);
}

function worstMove(step) {
  const side = (name, { action, card: code, deadwood }) => {
    const verb = action === "knock" && deadwood === 0 ? "gin" : action;
    const drawing = action === "draw" ? cardBack() : card(code ?? step.position.upcard);
    return html("div.side", drawing, html("span", html("span.note", name), capital(verb)));
  };
  return html(
    "li",
    html(
      `a.panel.${step.grade}`,
      { href: `#${step.id}` },
      html("header", sign(step.grade), html("span.grade", capital(step.grade)), html("span.note", stepName(step))),
      html("h3", step.verdict, " ", marksView(step.marks)),
      html("div.sides", side("Played", playedOf(step)), side("Better", bestOf(step))),
      html("p", prose(playedOf(step).reason)),
      html("span.mark", step.leak),
    ),
  );
}

function matchView(match) {
  const counted = match.rounds.filter((round) => round.ledger).length;
  const ledger = match.ledger && !reader.noSpoilers;
  return html(
    "section.match",
    html("h2.part", review.matches.length > 1 ? `Match ${match.number} · ${match.result}` : "The match"),
    html("p.source", match.heading),
    html(
      "div.halves",
      panel("rounds", "Rounds", null, html("ol", match.rounds.map(roundRow))),
      ledger &&
        panel("account", "Ledger", `Over ${plural(counted, "round")} with known points`, ledgerView(match.ledger)),
    ),
  );
}

function roundRow(round) {
  const flag = (step) => {
    const label = `${turnName(step)}: ${flagOf(step)}`;
    return html("a", { href: `#${step.id}`, title: label, "aria-label": label }, sign(flagOf(step)));
  };
  const graded = !reader.noSpoilers;
  return html(
    "li",
    html("a.name", { href: `#${round.steps[0].id}` }, `Round ${round.number}`),
    html("span.result", round.result),
    html("span.flags", graded && round.steps.filter(flagOf).map(flag)),
    graded && !review.oneTurn && html("span.note.number", `${round.lost.toFixed(1)} lost`),
  );
}
