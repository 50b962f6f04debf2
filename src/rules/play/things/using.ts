import { guessFrom } from "../../state/bounds.ts";
import type { Game, Model } from "../../state/game.ts";
import type { Act, IntentOf, Ref } from "../../state/intents.ts";
import { findModel } from "../../state/lookup.ts";
import type { Handling } from "../../state/options.ts";
import { keyAtHand } from "../../state/party.ts";
import { inContact, pieceOf, requireInPlay, sideOf, statedFrom } from "../../state/pieces.ts";
import { isAt, isBroken, thingById, thingMeant, thingsOf } from "../../state/places.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import type { Thing, ThingKind, Use } from "../../state/things.ts";
import type { Named } from "../../text/names.ts";
import { pick } from "../../text/names.ts";
import { attempt, listed, Refusal, refuse } from "../../text/refusal.ts";
import { setOff, setOffUse } from "../events/setting-off.ts";
import { noteTried } from "../tries.ts";
import type { Trial } from "./rulings.ts";
import { disclose, hangDoor, inDoorway, pickUp } from "./things.ts";

const USED_SO: Record<ThingKind, readonly Use[]> = {
  door: ["open", "close"],
  prize: ["take", "drop", "give"],
  prop: ["search"],
  zone: [],
};

/** What a model would most likely do with a thing, if there is anything. */
export function obviousUse(model: Model, thing: Thing): Use | undefined {
  if (isBroken(thing) || thing.searched || thing.kind === "zone") return undefined;
  if (thing.kind === "door") return thing.open ? "close" : "open";
  if (thing.kind === "prop") return "search";
  return thing.carrier === null ? "take" : thing.carrier === model.id ? "drop" : undefined;
}

export function requireWithinReach(game: Game, model: Model, thing: Thing): void {
  if (!isAt(game, model, { thing: thing.id }))
    refuse(`${thing.name} is out of ${model.name}'s reach. Get there first, with /move to:${thing.name}`);
}

/** A prize changes hands at arm's length, so the widest base of either game is allowed for. */
const WIDEST_BASE = { perCell: 2 };

/** Whom a prize or an item is handed to. Between scenes, everyone is at hand. */
export function recipient(game: Game, giver: Model, prize: Named, ref: Ref | null | undefined, walks: boolean): Model {
  const to = findModel(game, ref ?? refuse(`Name whom ${prize.name} goes to, with to.`));
  if (game.scene) requireInPlay(game, to);
  if (to.id === giver.id) refuse(`${giver.name} has ${prize.name} already. Name somebody else.`);
  if (!game.scene) return to;
  // With no map, a friend is at hand unless what is known says otherwise.
  const near = game.field
    ? inContact(game, giver, to)
    : (statedFrom(game, giver).get(to.id) ?? guessFrom(game, WIDEST_BASE, giver)(to, 0)) === 0;
  return near || walks ? to : refuse(`${giver.name} does not touch ${to.name}. /move to them first.`);
}

/** Checking changes nothing. A model that will walk there first may be `anywhere`. */
export function planHandling(
  game: Game,
  model: Model,
  given: Pick<IntentOf<"handle">, "thing" | "how" | "to" | "luck">,
  from: "here" | "anywhere" = "here",
): Handling {
  const thing =
    typeof given.thing === "string"
      ? (thingMeant(game, given.thing) ?? pick(thingsOf(game), given.thing, "thing"))
      : (thingMeant(game, given.thing) ?? refuse("That thing is no longer there. /map shows what is."));
  const { name, kind, carrier } = thing;
  if (kind === "zone") refuse(`${name} is a zone, which is only stood in. Try /move to:${name}`);
  if (isBroken(thing) || thing.searched)
    refuse(`${name} has been ${isBroken(thing) ? "broken" : "searched"}, and holds nothing more.`);
  const obvious = obviousUse(model, thing);
  if (!obvious)
    refuse(`${findModel(game, carrier ?? 0).name} carries ${name}, until they hand it over, drop it or fall.`);
  const how = given.how ?? (given.to ? "give" : obvious);
  if (how === "drop" && given.luck && !given.how)
    refuse(`${model.name} has ${name} already, so there is nothing to roll.`);
  if (!USED_SO[kind].includes(how)) refuse(`${name} is a ${kind}, which one can ${listed(USED_SO[kind], "or")}.`);
  if (how !== obvious && !(how === "give" && obvious === "drop"))
    refuse(`${model.name} cannot ${how} ${name} as it is, but can ${obvious} it.`);
  if (carrier === null && from === "here") requireWithinReach(game, model, thing);
  const blocker = how === "close" && inDoorway(game, thing);
  if (blocker) refuse(`${name} will not shut while the doorway is not clear.`);
  return { thing, how, to: how === "give" ? recipient(game, model, thing, given.to, from === "anywhere") : null };
}

/** The prize that unlocks a door, or whatever of that name is on the model's sheet, or in a fallen friend's pocket. */
export function keyFor(game: Game, model: Model, door: Thing): Named | undefined {
  if (!door.locked) return undefined;
  const name = door.key === null ? door.keyName : thingById(game, door.key)?.name;
  if (!name) return undefined;
  const fallen = game.models.filter(
    (each) => each.vitality === 0 && pieceOf(game, each) && sideOf(game, each) === sideOf(game, model),
  );
  return keyAtHand(game, model, name, fallen);
}

/** A search, a lock with no key, and whatever the GM has ruled on, take a roll. */
export function needsRoll(game: Game, model: Model, { thing, how }: Handling): boolean {
  if (how === "search") return true;
  return (how === "open" || how === "take") && (thing.locked || thing.ruling !== null) && !keyFor(game, model, thing);
}

/** Nothing has been ruled in advance, so the roll would have to wait for the GM. */
export function needsRuling(rules: RuleSet, game: Game, model: Model, handling: Handling): boolean {
  const thing = thingById(game, handling.thing.id);
  if (game.selfRun || !thing || thing.ruling || !needsRoll(game, model, { ...handling, thing })) return false;
  return game.standing === null || model.failedAt === trialOf(rules, thing).skill;
}

/** How a thing is tried. A ruling that only has something to reveal gives it freely. */
export function trialOf({ usual }: RuleSet, { kind, locked, ruling }: Thing): Trial {
  const risky = locked || ruling?.skill || ruling?.damage || ruling?.failure;
  return {
    skill: ruling?.skill ?? (kind === "door" ? usual.lock : usual.search),
    hardness: ruling?.hardness ?? (risky ? usual.hardness : "automatic"),
  };
}

export function handlingText({ thing, how, to }: Handling): string {
  return `${how} ${thing.name}${to ? ` to ${to.name}` : ""}`;
}

/** A use that takes a roll is an action like any other, with the thing as its target. */
export function asAction(rules: RuleSet, model: Model, handling: Handling, luck?: boolean | null): Act {
  const { thing } = handling;
  return {
    kind: "act",
    character: model.id,
    doing: handlingText(handling),
    skill: trialOf(rules, thing).skill,
    target: thing.id,
    luck,
  };
}

export function handle(step: Step, model: Model, { thing, how, to }: Handling): void {
  const { game } = step;
  const key = keyFor(game, model, thing);
  const opens = thing.locked ? "unlocks and opens" : "opens";
  const does = { open: opens, close: "shuts", take: "picks up", drop: "puts down", give: "hands", search: "searches" }[
    how
  ];
  note(step, "map", `${model.name} ${does} ${thing.name}${to ? ` to ${to.name}` : key ? ` with ${key.name}` : ""}.`);
  if (thing.kind === "door") hangDoor(game, Object.assign(thing, { open: how === "open", locked: false }));
  else if (how === "search") thing.searched = true;
  else if (how === "drop") thing.carrier = null;
  else pickUp(game, to ?? model, thing);
  if (how !== "open" && how !== "take" && how !== "search") return;
  disclose(step, thing);
  setOffUse(game, model, thing);
}

/** What an action on a thing would achieve: only what takes a roll, and can still be done. */
export function atStake(game: Game, model: Model, id: number | undefined): Handling | undefined {
  const handling = id === undefined ? undefined : attempt(() => planHandling(game, model, { thing: id }));
  if (!handling || handling instanceof Refusal) return undefined;
  return needsRoll(game, model, handling) || keyFor(game, model, handling.thing) ? handling : undefined;
}

export function thingRuled({ game, rules }: Step, model: Model, id: number | undefined): Trial | undefined {
  const thing = atStake(game, model, id)?.thing;
  return thing?.ruling ? trialOf(rules, thing) : undefined;
}

/** Settles an action on a thing once it is rolled, and gives back the damage that must be saved against, if any. */
export function thingTried(step: Step, model: Model, id: number | undefined, success: boolean): number | null {
  const handling = atStake(step.game, model, id);
  const ruling = handling?.thing.ruling;
  if (handling && success) handle(step, model, handling);
  if (handling && !success) noteTried(step.game, model, handling.thing.id, "use");
  if (handling && !success) setOff(step.game, model, "fails", handling.thing);
  if (!success && ruling?.failure) step.events.push({ kind: "narrated", text: ruling.failure, scripted: true });
  return success ? null : (ruling?.damage ?? null);
}
