import { z } from "zod";
import { readJourney } from "../play/moving/destination.ts";
import { CENTIMETRES } from "../pulp/state.ts";
import { allTheWay } from "../state/destinations.ts";
import type { Game } from "../state/game.ts";
import { findModel } from "../state/lookup.ts";
import { attempt, Refusal } from "../text/refusal.ts";

const waitingSchema = z.looseObject({
  scene: z.looseObject({
    things: z.array(z.unknown()).default([]),
    turn: z.looseObject({ agenda: z.array(z.unknown()) }),
  }),
});

const moveSchema = z.looseObject({
  action: z.looseObject({
    kind: z.literal("move"),
    model: z.int(),
    to: z.union([z.string(), z.int()]),
    reach: z.string().nullable(),
    leave: z.string().nullable(),
  }),
});

/** Version 2 kept a move that waits for a reaction in the words that were typed, or as the id of whom it closes with. */
export function withTypedMoves(state: object): object {
  const { data } = waitingSchema.safeParse(state);
  if (!data) return state;
  // Words are read against the field, the names and the places alone, and those were stored as they are now.
  const game = data as unknown as Game;
  const agenda = data.scene.turn.agenda.map((task) => {
    const { data: move } = moveSchema.safeParse(task);
    if (!move) return task;
    const { model, to, reach, leave } = move.action;
    const journey = attempt(() => {
      const bound = typeof to === "number" ? allTheWay(findModel(game, to)) : to;
      return readJourney(game, CENTIMETRES, { to: bound, reach, leave })(findModel(game, model));
    });
    // Words that no longer mean anything lost the move, and so does closing with oneself.
    const lost = { to: { kind: "model", model, partway: false }, reach: [], leave: null };
    return { ...move, action: { ...move.action, ...(journey instanceof Refusal ? lost : journey) } };
  });
  return { ...data, scene: { ...data.scene, turn: { ...data.scene.turn, agenda } } };
}
