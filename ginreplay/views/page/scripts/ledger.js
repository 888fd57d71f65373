// Where the points came from, as a waterfall: each bar starts where the last one ended.

const ENTRIES = [
  ["expected", "Expected", "plain", "What good play makes of an average deal"],
  ["deal", "Luck: deal", "luck", "How much better or worse than average the deal was"],
  ["draws", "Luck: draws", "luck", "Which cards came off the stock"],
  ["jokers", "Luck: jokers", "luck", "When the jokers came, and the count after a knock"],
  ["choices", "Choices", "choices", "What the moves played gave up against the best ones"],
  ["forMatch", "For the match", "plain", "Points rightly given up to win the match"],
  ["residual", "Residual", "plain", "The engine's own error"],
];

function ledgerView(ledger) {
  let sum = 0;
  const rows = ENTRIES.filter(([key]) => key !== "forMatch" || ledger.forMatch).map(([key, name, kind, meaning]) => {
    const from = sum;
    sum += ledger[key];
    return { name, kind, meaning, from, to: sum, points: signed(ledger[key]) };
  });
  rows.push({ name: "Result", kind: "total", from: 0, to: ledger.total, points: signed(ledger.total, 0) });

  const ends = [0, ...rows.map((row) => row.to)];
  const low = Math.min(...ends);
  const share = (points) => `${(100 * points) / (Math.max(...ends) - low || 1)}%`;
  const row = ({ name, kind, meaning, from, to, points }) => {
    const style = `margin-left: ${share(Math.min(from, to) - low)}; width: ${share(Math.abs(to - from))}`;
    return html(
      `tr.${kind}`,
      html("th", { scope: "row", title: meaning }, name),
      html("td.track", html("span", { style, class: to < from && "down" })),
      html("td.number", points),
    );
  };
  return [html("table.ledger", html("tbody", rows.map(row))), html("p.upshot", ledger.verdict)];
}
