/**
 * A look-up by key in one of the state's lists, which the rules make for every pair of models. State stays plain
 * data: the index lives beside its list, and is built afresh when the list has grown, shrunk or been reordered.
 */
export function finderBy<T>(
  keyOf: (item: T) => number,
): <Item extends T>(list: readonly Item[], key: number) => Item | undefined {
  const indexes = new WeakMap<readonly T[], { length: number; places: Map<number, number> }>();
  const placeOf = (list: readonly T[], key: number): number => {
    if (list.length < 16) return list.findIndex((item) => keyOf(item) === key);
    const index = indexes.get(list);
    if (index?.length === list.length) {
      const place = index.places.get(key);
      if (place === undefined) return -1;
      const item = list[place];
      if (item && keyOf(item) === key) return place;
    }
    const places = new Map(list.map((item, place) => [keyOf(item), place]));
    indexes.set(list, { length: list.length, places });
    return places.get(key) ?? -1;
  };

  // Where a key was last found is nearly always where it is, even in a copy of the list.
  const lastPlaces = new Uint16Array(256);
  return (list, key) => {
    const likely = list[lastPlaces[key & 255] ?? 0];
    if (likely !== undefined && keyOf(likely) === key) return likely;
    const place = placeOf(list, key);
    if (place < 0) return undefined;
    lastPlaces[key & 255] = place;
    return list[place];
  };
}
