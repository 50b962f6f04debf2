import { MOST_EXPLOITS } from "../../roster-files/career.ts";
import type { IntentOf } from "../../state/intents.ts";
import { heroesOf, partyTeams } from "../../state/party.ts";
import { NO_SIDE, pieceOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import { namesOf } from "../../text/names.ts";
import { listed } from "../../text/refusal.ts";
import { endScene } from "./scenes.ts";

/* The game's place in an adventure. The adventure itself is kept apart from the game. */

/** Moves on to a scene. What the party has learned and earned goes with it, and the last scene's events do not. */
export function setBookmark({ game }: Step, given: IntentOf<"bookmark">): void {
  const { kind: _, name, scene, ...rest } = given;
  const { known, points } = game.bookmark?.name === name ? game.bookmark : {};
  const said = Object.entries({ ...rest, known, points }).filter(
    ([key, value]) => value || (key === "mapped" && value === false),
  );
  game.bookmark = { name, scene, ...Object.fromEntries(said) };
  delete game.events;
}

/** Our ruling: where losing leads on, the fallen come round with half their Vitality. */
export function comeRound(step: Step): void {
  const fallen = heroesOf(step.game).filter(({ vitality }) => vitality === 0);
  for (const hero of fallen) hero.vitality = Math.ceil(hero.maxVitality / 2);
  if (fallen.length > 0)
    note(step, "roster", `Back on their feet, with half their Vitality: ${listed(namesOf(fallen))}.`);
}

/** Ends the scene as its story says: `won` or lost by the party, or neither; and with the `next` scene named, or not. */
export function finishScene(step: Step, { won, next }: IntentOf<"finish-scene">): void {
  const { game } = step;
  const { scene, bookmark } = game;
  if (scene) {
    const own = heroesOf(game).flatMap((hero) => pieceOf(game, hero)?.side ?? []);
    const sides = scene.pieces.map(({ side }) => side).filter((side) => side !== NO_SIDE && own.includes(side) === won);
    endScene(step, scene.sides[sides[0] ?? NO_SIDE] ?? null, "story");
  }
  if (!bookmark) return;
  delete bookmark.lost;
  Object.assign(bookmark, won === false && { lost: true }, next && { next });
}

/** Puts an ending on the record of each team that has come to it. */
export function finishAdventure({ game, events }: Step, { ending, good }: IntentOf<"finish-adventure">): void {
  const { name = ending, points = 0 } = game.bookmark ?? {};
  for (const team of partyTeams(game))
    team.exploits = [...(team.exploits ?? []), { name, ending, good: Boolean(good), points }].slice(-MOST_EXPLOITS);
  // An ending that is opened again earns nothing twice.
  delete game.bookmark?.points;
  events.push({ kind: "adventure-ended", name, ending, good: Boolean(good) });
}
