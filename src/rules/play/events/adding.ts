import type { Game } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { findWho, idsOf, ownerOf } from "../../state/lookup.ts";
import type { Step } from "../../state/rule-set.ts";
import type { Trigger } from "../../state/scene-events.ts";
import { EVENT_LIMITS, STORY_DEEDS } from "../../state/scene-events.ts";
import { noteForGm } from "../../state/step.ts";
import { fold, named, namesOf, oneLine } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { goesBy } from "./setting-off.ts";
import { A_HERO } from "./triggers.ts";
import { type Props, readThen, readWhen } from "./words.ts";

const NO_SCENE = "A scene that is only story has no turns, things or places. Give it a map, or the word none.";

/** Refuses a trigger that could never come about. An item or a note may be from any scene, so that is not judged here. */
function requireSubject(game: Game, { kind, name = "" }: Trigger, { parts }: Props): void {
  if (kind === "begins" || kind === "has") return;
  const { things } = game.scene ?? refuse(NO_SCENE);
  const thing = named(things, name);
  const unseen = named(parts ?? [], name) ?? game.hidden.find(({ model }) => goesBy(model, name));
  const part = unseen ?? game.models.find((model) => typeof ownerOf(game, model) === "string" && goesBy(model, name));
  const usable = thing && thing.kind !== "zone";
  const body = [part ?? fold(name) === A_HERO, "part"] as const;
  const ruled = [usable || part, "door, prize, prop or part"] as const;
  const [found, sort] = {
    round: [true, ""],
    entered: [thing?.kind === "zone", "zone"],
    used: [usable, "door, prize or prop"],
    noticed: [thing?.hidden || unseen, "hidden thing or part"],
    falls: body,
    hurt: body,
    succeeds: ruled,
    fails: ruled,
  }[kind];
  if (!found) refuse(`This scene has no ${sort} called ${quoted(name)}. Give the whole name of one.`);
}

export function addEvent(step: Step, { when, deeds, remove, ...props }: IntentOf<"event">): void {
  const { game } = step;
  const { events = [] } = game;
  const words = { when: oneLine(when), deeds };
  if (remove) {
    const old = events.find((each) => JSON.stringify(each.words) === JSON.stringify(words));
    game.events = events.filter((each) => each !== old);
    noteForGm(step, "gm", `No longer an event: ${words.when}.`);
    return;
  }
  if (events.length >= EVENT_LIMITS.events) refuse(`A scene has at most ${EVENT_LIMITS.events} events. Take one out.`);
  if (deeds.length === 0 || deeds.length > EVENT_LIMITS.deeds)
    refuse(`An event does 1 to ${EVENT_LIMITS.deeds} things. For more, add another with the same when.`);
  const event = { when: readWhen(when), deeds: deeds.map((deed) => readThen(deed, props)), words };
  requireSubject(game, event.when, props);
  if (!game.scene && !event.deeds.every(({ kind }) => STORY_DEEDS.some((each) => each === kind))) refuse(NO_SCENE);
  game.events = [...events, event];
  // One that comes with its scene is no news.
  if (!props.parts) noteForGm(step, "gm", `An event waits until ${words.when}.`);
}

/** Plans are kept beside the game, so this only says which is to be given. */
export function planForCast(step: Step, { who, plan }: IntentOf<"plan">): void {
  const models = findWho(step.game, who);
  if (models.some((model) => typeof ownerOf(step.game, model) === "number"))
    refuse("A player's plans are their own. Name some of the cast.");
  step.forGm.push({ kind: "planned", models: idsOf(models), names: namesOf(models), plan });
}
