import { type PulpSheet, RANK_NAMES } from "./sheet.ts";

const PRICES = { hero: { model: 30, furtherLevel: 5 }, sidekick: { model: 10, furtherLevel: 2 } } as const;

export interface Cost {
  total: number;
  items: { name: string; points: number }[];
}

/** A skill's first level costs 1, and each further level goes by rank. Extras are the GM's, who has no budget. */
export function costOf({ rank, skills }: PulpSheet): Cost {
  if (rank === "extra") return { total: 0, items: [{ name: RANK_NAMES.extra, points: 0 }] };
  const { model, furtherLevel } = PRICES[rank];
  const items = [
    { name: RANK_NAMES[rank], points: model },
    ...skills
      .filter(({ level }) => level > 0)
      .map(({ name, level }) => ({ name: `${name} ${level}`, points: 1 + (level - 1) * furtherLevel })),
  ];
  return { total: items.reduce((sum, item) => sum + item.points, 0), items };
}
