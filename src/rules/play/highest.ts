/** The first item with the highest score. One that scores minus infinity is never chosen. */
export function highest<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let most = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value <= most) continue;
    best = item;
    most = value;
  }
  return best;
}
