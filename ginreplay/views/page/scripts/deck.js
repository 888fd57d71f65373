// All 52 cards: held, gone or live, with the outs of one move.

function deckPanel(step) {
  const { melds, loose, upcard, gone, forgotten } = step.position;
  const held = [...melds.flat(), ...loose];
  const option = !step.isEnd && isOpen(step) ? (reader.lookingAt ?? bestOf(step)) : null;

  function stateOf(code) {
    if (code === upcard) return option ? (option.action === "take" ? "held" : "gone") : "upcard";
    if (gone.includes(code) || code === (option?.card ?? option?.thenDiscard)) return "gone";
    if (held.includes(code)) return "held";
    if (option?.ginOuts?.includes(code)) return "gin-out";
    return option?.meldOuts?.includes(code) ? "meld-out" : "live";
  }

  function cell(code) {
    const state = stateOf(code);
    const label = `${cardName(code)}: ${state.replace("-", " ")}`;
    return html(`td.cell.${state}`, { "data-card": code, "aria-label": label, title: label }, rankText(code[0]));
  }

  const row = (suit) =>
    html(
      "tr",
      html(
        "th",
        { scope: "row", "aria-label": SUITS[suit], class: colourOf(suit) },
        svg("svg", { viewBox: "-11 -11 22 22" }, pip(suit, 0, 0, 1)),
      ),
      RANKS.map((rank) => cell(rank + suit)),
    );
  const entry = (state, words) => [html(`span.cell.${state}`), words];
  return panel(
    "deck",
    "The cards",
    option && prose(`After: ${option.words[0].toLowerCase()}${option.words.slice(1)}`),
    html("table", html("tbody", Object.keys(SUITS).map(row))),
    legend(
      entry("held", "Held"),
      entry("gone", "Gone"),
      entry("live", "Live"),
      upcard && !option && entry("upcard", "Upcard"),
      option?.ginOuts && entry("meld-out", "Meld out"),
      option?.ginOuts && entry("gin-out", "Gin out"),
    ),
    forgotten > 0 && html("p.note", `Among those shown as live: ${plural(forgotten, "forgotten card")}, already gone.`),
  );
}
