import type { Owner } from "../dice/dice.ts";
import { refuse } from "../text/refusal.ts";
import type { Game, Model, Team } from "./game.ts";
import { ownerOf } from "./lookup.ts";
import type { Actor } from "./rule-set.ts";
import type { Thing } from "./things.ts";

declare const seen: unique symbol;

/** A game as somebody sees it. Only `seenBy` makes one. */
export type Seen<G extends Game = Game> = G & { readonly [seen]: true };

/** The viewer who knows least. Whatever the channel is shown is made for them. */
export const ANYONE: Actor = { owner: Number.MAX_SAFE_INTEGER, gm: false };

/** Secrets are numbered from here, and afresh when they come out, so that no gap in a button's ids tells of one. */
export const SECRET_IDS = 900_000_000;

/** Those of the scene under way, or of the one that is being set. */
export function thingsOnStage({ scene, draft }: Game): Thing[] {
  return (scene ?? draft?.scene)?.things ?? [];
}

export function nextSecretId(game: Game): number {
  const secrets = [
    ...thingsOnStage(game),
    ...(game.shelved?.draft.scene.things ?? []),
    ...game.hidden.flatMap(({ model, team }) => [model, team]),
  ];
  return Math.max(SECRET_IDS - 1, ...secrets.map(({ id }) => id)) + 1;
}

/** The GM knows of all that are hidden, and a player of their own. */
export function hiddenKnownTo<G extends Game>(game: G, by: Actor): G["hidden"] {
  return game.hidden.filter(
    ({ team }) => by.gm || (typeof by.owner === "number" && ownerOfHidden(game, team) === by.owner),
  );
}

function ownerOfHidden({ teams }: Game, team: Team): Owner {
  return (teams.find(({ id }) => id === team.id) ?? team).owner;
}

export function isHidden({ hidden }: Game, id: number): boolean {
  return hidden.some(({ model }) => model.id === id);
}

export function isSheetPrivate(game: Game, model: Model): boolean {
  return game.settings["cast-sheets"] === "private" && typeof ownerOf(game, model) === "string";
}

export function requireOpenSheet({ name, masked }: Model): void {
  if (masked) refuse(`The GM keeps ${name}'s sheet private. Choose another character, or give the dice as numbers.`);
}
