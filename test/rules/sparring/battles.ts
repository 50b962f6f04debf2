import { type Battlefield, openField } from "../../../src/rules/battlefield/field.ts";
import { seededDice } from "../../../src/rules/dice/dice.ts";
import { perform, stepOn } from "../../../src/rules/referee/referee.ts";
import { muster } from "../../../src/rules/simulation/battles.ts";
import type { Intent } from "../../../src/rules/state/intents.ts";
import { sceneOf } from "../../../src/rules/state/pieces.ts";
import { superSystem } from "../../../src/rules/supersystem/rule-set.ts";
import { SUPER_SAMPLES } from "../../../src/rules/supersystem/sheets/samples.ts";
import type { SuperSheet } from "../../../src/rules/supersystem/sheets/sheet.ts";
import type { SuperGame } from "../../../src/rules/supersystem/state.ts";
import { pick } from "../../../src/rules/text/names.ts";
import { at } from "../battlefield/fields.ts";

/** `Wildman 2` is a second Wildman. */
export function sample(name: string, changes: Partial<SuperSheet> = {}) {
  return { name, sheet: { ...pick(SUPER_SAMPLES, name.replace(/ \d+$/, ""), "sample").sheet, ...changes } };
}

export function play(game: SuperGame, intents: Intent[], dice = seededDice(1)) {
  const step = stepOn(game, { owner: "bot", gm: false }, dice);
  perform(step, intents);
  return step.events;
}

/** Each side as names and cells, in the first round, with the first side up. */
export function position(sides: Record<string, string>[], field: Battlefield | null = openField(36, 36)) {
  const game = muster(
    sides.map((side) => ({ members: Object.keys(side).map((name) => sample(name)) })),
    field,
  );
  play(game, []);
  const { pieces, turn } = sceneOf(game);
  Object.assign(turn, { order: [...sides.keys()], up: 0, active: null });
  const cells = sides.flatMap((side) => Object.values(side));
  if (field) for (const [index, piece] of pieces.entries()) piece.cell = at(cells[index] ?? "");
  return game;
}

/** Plays one activation for the bot. */
export function botTurn(game: SuperGame, dice = seededDice(1)) {
  const { activation } = sceneOf(game);
  const intents: Intent[] = [];
  const events: ReturnType<typeof play> = [];
  while (game.scene?.activation === activation && intents.length < 10) {
    const intent = superSystem.autoplay(game);
    intents.push(intent);
    events.push(...play(game, [intent], dice));
  }
  return { intents, attacks: events.filter((event) => event.kind === "attack") };
}
