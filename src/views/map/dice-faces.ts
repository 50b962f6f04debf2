export interface Face {
  /** Of its emoji. A face that is drawn differently needs a new name, since each is uploaded only once. */
  name: string;
  look: "die" | "hit" | "redo";
  pips: number;
}

const LOOKS = { die: [1, 2, 3, 4, 5, 6], hit: [4, 5, 6], redo: [1, 2, 3] };

/** Every face that either game can show: any die, one that hits, and one that was rolled again. */
export const FACES: readonly Face[] = (["die", "hit", "redo"] as const).flatMap((look) =>
  LOOKS[look].map((pips) => ({ name: `${look}_${pips}`, look, pips })),
);
