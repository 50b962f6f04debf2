import type { Game } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { findWho, idsOf, modelsById } from "../../state/lookup.ts";
import { sceneOf } from "../../state/pieces.ts";
import { cellsAt, placeName, readPlace } from "../../state/places.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { note, noteForGm, readPhrase, requireStanding } from "../../state/step.ts";
import type { Place, SceneGoal, ThingKind } from "../../state/things.ts";
import { LIMITS } from "../../text/limits.ts";
import { fold, named, namesOf, pick } from "../../text/names.ts";
import { attempt, listed, quoted, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { sideName } from "../roster/teams.ts";
import { isSecretGoal } from "./goals.ts";

const EXAMPLES =
  "Try fell Zoya, carry Idol to the south edge, hold Plaza for 3 points, get 2 off the north edge, last 6 rounds, or Zoya lasts 6 rounds.";

function readCount(typed: string): number {
  const count = Number(typed);
  return count >= 1 && count <= 99 ? count : refuse(`A goal counts from 1 to 99, and not to ${quoted(typed)}.`);
}

function readThing(game: Game, typed: string, kind: ThingKind): number {
  const things = sceneOf(game).things.filter((thing) => thing.kind === kind);
  if (things.length === 0) referToGm(`That goal needs a ${kind}.`, `Set one out first, with /gm object kind:${kind}.`);
  return (named(things, typed) ?? pick(things, typed.replace(/^the /, ""), kind)).id;
}

function readSpot(game: Game, typed: string): Place {
  const place = readPlace(game, typed, sceneOf(game).things);
  if (game.field && cellsAt(game, place).length === 0)
    refuse(`Nobody can stand at ${placeName(game, place)}, which is all wall. Choose another place.`);
  return place;
}

function readModels(game: Game, typed: string): number[] {
  const models = findWho(game, named(game.models, typed) ? typed : typed.replace(/^the /, ""));
  for (const model of models) requireStanding(model);
  return idsOf(models);
}

function readWhose(step: Step, typed: string | null | undefined): SceneGoal["whose"] {
  const { game } = step;
  const word = fold(typed ?? "any").replace(/^the /, "");
  const exact = typed ? named(game.teams, typed) : undefined;
  if (exact) return exact.id;
  if (!typed || ["any", "all", "either"].includes(word)) return null;
  if (word === "players" || word === "heroes") return "players";
  if (word === "cast" || word === "gm") return "cast";
  return (game.teams.find((team) => fold(sideName(step, team)) === fold(typed)) ?? pick(game.teams, typed, "team")).id;
}

/** A name may itself hold the word that joins two names, so each way of parting them is tried. */
function parted<T>(text: string, joint: RegExp, read: (before: string, after: string) => T): T | undefined {
  const readings = [...text.matchAll(joint)].map(({ 0: word, index }) =>
    attempt(() => read(text.slice(0, index), text.slice(index + word.length))),
  );
  const reading = readings.find((each) => !(each instanceof Refusal)) ?? readings[0];
  if (reading instanceof Refusal) throw reading;
  return reading;
}

/** `last 6 rounds`; or `Zoya lasts 6 rounds`, which is her own side's goal unless another is given. */
function readLasting(game: Game, text: string, side: SceneGoal["whose"]): SceneGoal | undefined {
  const [, who, count] =
    /^(?:(.+?) (?:must )?)?(?:last|survive)s? (?:for )?(\d+)(?: rounds?| turns?)?$/.exec(text) ?? [];
  if (!count) return undefined;
  const [rounds, { round }] = [readCount(count), sceneOf(game)];
  if (rounds < round) refuse(`The scene is past ${rounds} already. Give ${round} or more.`);
  const models = who ? readModels(game, who) : [];
  const whose =
    side ??
    modelsById(game, models)[0]?.team ??
    refuse("Say who must last: give side, such as side:cast, or name a model, as in Zoya lasts 6 rounds.");
  return { kind: "last", whose, rounds, ...(who && { models }) };
}

export function readGoal(game: Game, typed: string, whose: SceneGoal["whose"]): SceneGoal {
  const text = fold(readPhrase(typed) ?? "").replace(/\.$/, "");
  const [, verb, rest = ""] = /^(\w+) (.+)$/.exec(text) ?? [];
  const read = (): SceneGoal | undefined => {
    switch (verb) {
      case "fell":
      case "defeat":
        return { kind: "fell", whose, models: readModels(game, rest) };
      case "carry":
      case "bring":
        return parted(rest, / (?:to|off|into) /g, (prize, to) => ({
          kind: "carry",
          whose,
          prize: readThing(game, prize, "prize"),
          to: readSpot(game, to),
        }));
      case "hold": {
        const [, zone, points = ""] = /^(.+) for (\d+)(?: points?| rounds?| turns?)?$/.exec(rest) ?? [];
        return zone
          ? { kind: "hold", whose, zone: readThing(game, zone, "zone"), points: readCount(points), scores: [] }
          : undefined;
      }
      case "get":
        return parted(rest, / (?:off|to|out by|out through) /g, (models, by) => {
          const [, count] = /^(\d+)(?: models?)?$/.exec(models) ?? [];
          const who = count ? readCount(count) : /^(?:all|everyone)$/.test(models) ? "all" : readModels(game, models);
          return { kind: "escape", whose, who, by: readSpot(game, by) };
        });
      default:
        return undefined;
    }
  };
  return readLasting(game, text, whose) ?? read() ?? refuse(`I cannot read ${quoted(typed)} as a goal. ${EXAMPLES}`);
}

/** Words that `readGoal` reads back, unless `most` cuts a list of names short. */
export function goalText(game: Game, round: RuleSet["round"], goal: SceneGoal, most = Infinity): string {
  const names = (ids: readonly number[]): string => {
    const all = namesOf(modelsById(game, ids));
    return all.length > most ? listed(all, "and", most) : all.join(", ");
  };
  const counted = (count: number, word: string): string => `${count} ${word}${count === 1 ? "" : "s"}`;
  switch (goal.kind) {
    case "fell":
      return `fell ${names(goal.models)}`;
    case "carry":
      return `carry ${placeName(game, { thing: goal.prize })} to ${placeName(game, goal.to)}`;
    case "hold":
      return `hold ${placeName(game, { thing: goal.zone })} for ${counted(goal.points, "point")}`;
    case "escape":
      return `get ${Array.isArray(goal.who) ? names(goal.who) : goal.who} ${"edge" in goal.by ? "off" : "out by"} ${placeName(game, goal.by)}`;
    case "last":
      return `${goal.models ? `${names(goal.models)} ` : ""}${goal.models?.length === 1 ? "lasts" : "last"} ${counted(goal.rounds, round)}`;
  }
}

/** As the `side` of `/gm goal` takes it. Null for any side. */
export function whoseText(game: Game, { whose }: SceneGoal): string | null {
  return typeof whose === "number"
    ? (game.teams.find(({ id }) => id === whose)?.name ?? null)
    : whose && `the ${whose}`;
}

function tellOf(step: Step, goal: SceneGoal, text: string): void {
  (isSecretGoal(step.game, goal) ? noteForGm : note)(step, "gm", text);
}

export function setGoal(step: Step, { win, side, remove }: IntentOf<"goal">): void {
  const { game, rules } = step;
  const scene = sceneOf(game);
  const whose = readWhose(step, side);
  const words = (goal: SceneGoal): string => goalText(game, rules.round, goal);
  if (remove) {
    const own = scene.goals.filter((goal) => !side || goal.whose === whose);
    const listing = [...new Set(own.map(words))].map((name) => ({ name }));
    const meant = fold(win) === "all" && own.length > 0 ? listing : [pick(listing, win, "goal")];
    for (const goal of own.filter((each) => named(meant, words(each)))) {
      scene.goals = scene.goals.filter((other) => other !== goal);
      tellOf(step, goal, `No longer a goal: ${goalText(game, rules.round, goal, 4)}.`);
    }
    return;
  }
  const goal = readGoal(game, win, whose);
  if (scene.goals.some((other) => other.whose === goal.whose && words(other) === words(goal)))
    refuse("That is a goal already.");
  if (scene.goals.length >= LIMITS.goals)
    refuse(`A scene has at most ${LIMITS.goals} goals. Take one away with remove:True.`);
  scene.goals.push(goal);
  tellOf(step, goal, `A goal for ${whoseText(game, goal) ?? "any side"}: ${goalText(game, rules.round, goal, 4)}.`);
  if (isSecretGoal(game, goal))
    noteForGm(
      step,
      "gm",
      "It is secret, and stays off the card until the players have seen its side and all that it names.",
    );
}
