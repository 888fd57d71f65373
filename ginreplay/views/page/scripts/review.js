// The review as a line of steps, and how much of it the reader may see.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const review = await unpack(document.getElementById("review").textContent);
const rounds = review.matches.flatMap((match) => match.rounds);

// A round's steps are its decisions and then its end. A step's id is its link.
review.matches.forEach((match, index) => {
  match.number = index + 1;
  for (const round of match.rounds) {
    const id = `m${match.number}-r${round.number}`;
    for (const step of round.decisions) {
      Object.assign(step, { round, id: `${id}-t${step.turn}${step.position.upcard ? "-upcard" : ""}` });
    }
    const end = { round, id: `${id}-end`, position: round.end, isEnd: true };
    Object.assign(round, { match, steps: [...round.decisions, end] });
  }
});

const steps = rounds.flatMap((round) => round.steps);

const reader = {
  noSpoilers: false,
  /** The option picked at each step. Null is a reader who asked for the answer. */
  picks: new Map(),
  /** The card picked, while it is still open whether to knock on it. */
  holding: null,
  /** The option whose outs are marked, if not the best one. */
  lookingAt: null,
};

/** Whether the verdict may show. A round's end tells of all its turns, so it waits for them all. */
const isOpen = (step) =>
  !reader.noSpoilers || (step.isEnd ? step.round.decisions.every(isOpen) : reader.picks.has(step));

const isFlagged = (step) => "cost" in step;
const findingsOf = (step) => (step.isEnd ? step.round : step).findings;
const isMistake = (step) => isFlagged(step) || findingsOf(step).some(({ severity }) => severity !== "info");
const bestOf = (step) => step.options[step.best];
const playedOf = (step) => step.options[step.played];
const knockOf = (step) => step.options.find((option) => option.action === "knock");

// The signs of chess notation, so that no grade is told by colour alone.
const SIGNS = { best: "✓", fine: "✓", inaccuracy: "?!", mistake: "?", blunder: "??", noted: "i" };
const sign = (grade) => html(`span.sign.${grade}`, { "aria-hidden": true }, SIGNS[grade]);

/** What marks a step out in a list: its grade, or else an advisor's finding. A knock passed up is too common to. */
const flagOf = (step) =>
  isFlagged(step) ? step.grade : findingsOf(step).some(({ kind }) => kind !== "knock-passed") && "noted";

const roundName = (round) =>
  review.matches.length > 1 ? `Match ${round.match.number}, round ${round.number}` : `Round ${round.number}`;
const turnName = (step) => (step.isEnd ? "The end" : `Turn ${step.turn}${step.position.upcard ? ", the upcard" : ""}`);
const stepName = (step) => `${roundName(step.round)} · ${turnName(step)}`;

/** The steps that the keys and buttons lead to. From the summary, they lead to the first of each kind. */
function neighbours(step) {
  const at = steps.indexOf(step);
  const round = rounds.indexOf(step?.round);
  const mistakes = !reader.noSpoilers; // To land on a mistake is to be told the verdict.
  return {
    back: steps[at - 1],
    next: steps[at + 1],
    roundBack: rounds[round - 1]?.steps[0],
    nextRound: rounds[round + 1]?.steps[0],
    mistakeBack: mistakes && steps.findLast((each, index) => index < at && isMistake(each)),
    nextMistake: mistakes && steps.find((each, index) => index > at && isMistake(each)),
  };
}
