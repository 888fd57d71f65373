// The card table: the piles, and the hand in its melds. Nothing in its layout depends on the verdict.

function tableView(step) {
  const { round, position } = step;
  const facts = [
    round.score && `Score ${round.score.join("-")}`,
    `${plural(position.jokersLeft - endingJokers(step), "joker")} left`,
    step.line && `Line ${step.line}`,
  ];
  const line = facts
    .filter(Boolean)
    .map((fact) => fact.replaceAll(" ", "\u00a0"))
    .join(" · ");
  return html(
    "section.felt",
    html(
      "header",
      html("div", html("p.eyebrow", roundName(round)), html("h1", turnName(step)), html("p.facts", line)),
      piles(step),
    ),
    hand(step),
  );
}

/** A round's last position is the one before the joker that ended it. */
const endingJokers = (step) => Number(Boolean(step.isEnd && step.round.endedByJoker));

function piles(step) {
  const { upcard, gone, stock, jokersDrawn } = step.position;
  const pile = (content, name) => html("div.pile", content, html("span.caption", name));
  const choice = (drawing, action) => slot(step, drawing, (option) => option.action === action, action);
  return html(
    "div.piles",
    jokersDrawn > 0 && pile(jokerCard(), "1st joker"),
    endingJokers(step) > 0 && pile(jokerCard(), "2nd joker"),
    gone.length > 0 && pile(card(gone.at(-1)), `Gone ${gone.length}`),
    upcard && pile(choice(card(upcard), "take"), "Upcard"),
    pile(upcard ? choice(cardBack(), "draw") : cardBack(), `Stock ${stock - endingJokers(step)}`),
  );
}

function hand(step) {
  const { melds, loose, deadwood } = step.position;
  const held = (code) => slot(step, card(code), (option) => option.card === code, code);
  const group = (codes, name) =>
    html(
      "div.group",
      html("div.fan", { style: `--count: ${codes.length}` }, codes.map(held)),
      html("span.caption", name),
    );
  return html(
    "div.hand",
    melds.map((meld) => group(meld, meld[0][0] === meld[1][0] ? "Set" : "Run")),
    loose.length > 0 && group(loose, `Deadwood ${deadwood}`),
  );
}

/** A card that stands for the options that `fit` it: a button to pick or look at them, tagged once that may show. */
function slot(step, drawing, fits, key) {
  const options = step.options?.filter(fits) ?? [];
  const fresh = key === step.drawn && html("span.tag.drawn", step.taken ? "Taken" : "Drawn");
  if (!options.length) return html("span.slot", drawing, fresh);
  const control = (onclick, raised, tags) =>
    html(
      "button.slot",
      { "data-key": key, class: raised && "raised", onclick },
      drawing,
      html("span.tags", tags),
      fresh,
    );
  if (!isOpen(step)) {
    return control(() => (options.length > 1 ? hold(key) : pick(step, options[0])), reader.holding === key);
  }
  const [played, best] = [playedOf(step), bestOf(step)];
  const tag = (option, grade, words) =>
    options.includes(option) && html(`span.tag.${grade}`, words + (option.action === "knock" ? ": knock" : ""));
  const tags =
    played === best ? [tag(best, "best", "✓ Played")] : [tag(played, step.grade, "Played"), tag(best, "best", "Best")];
  return control(() => lookAt(options[0]), tags.some(Boolean), tags);
}
