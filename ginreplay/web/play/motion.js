// Cards glide to their new places. Only their drawings move, so every button is already where it belongs.

const GLIDE = { duration: 240, easing: "cubic-bezier(.2, .7, .3, 1)" };
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} root */
const cardsOn = (root) =>
  new Map([...root.querySelectorAll("[data-code]")].map((slot) => [slot.getAttribute("data-code"), slot.children[0]]));

/**
 * Draw the table, and move each card from where it was. One that was not in sight comes from the stock.
 * @param {HTMLElement} root @param {() => void} draw
 */
export function withMotion(root, draw) {
  if (lessMotion.matches) return draw();
  const before = new Map([...cardsOn(root)].map(([code, drawing]) => [code, drawing.getBoundingClientRect()]));
  draw();
  const cards = cardsOn(root);
  for (const drawing of cards.values()) for (const glide of drawing.getAnimations()) glide.cancel();
  const stock = cards.get("stock")?.getBoundingClientRect();
  const moves = [...cards].map(([code, drawing]) => ({
    drawing,
    from: before.get(code) ?? stock,
    to: drawing.getBoundingClientRect(),
  }));
  for (const { drawing, from, to } of moves) {
    if (!from || Math.hypot(from.x - to.x, from.y - to.y) < 1) continue;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    drawing.animate({ transform: [start, "none"] }, GLIDE);
  }
}
