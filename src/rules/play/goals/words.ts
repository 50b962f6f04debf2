import type { Game } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { modelsById } from "../../state/lookup.ts";
import { sceneOf } from "../../state/pieces.ts";
import { placeName } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { note, noteForGm, readPhrase } from "../../state/step.ts";
import type { SceneGoal } from "../../state/things.ts";
import { LIMITS } from "../../text/limits.ts";
import { fold, named, namesOf, pick, readName } from "../../text/names.ts";
import { listed, quoted, refuse } from "../../text/refusal.ts";
import { sideName } from "../roster/teams.ts";
import { withHidden } from "../secrets/backstage.ts";
import { isSecretGoal } from "./goals.ts";
import type { Wording } from "./kind.ts";
import { GOALS, kindOf } from "./kinds.ts";
import { firstReading } from "./reading.ts";

const KINDS = Object.values(GOALS);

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

export function readGoal(game: Game, typed: string, whose: SceneGoal["whose"]): SceneGoal {
  const text = fold(readPhrase(typed) ?? "").replace(/\.$/, "");
  const examples = KINDS.flatMap((kind) => kind.examples);
  return (
    // From the end of the table, since a name may begin with a verb: “Fell Beast lasts 6 rounds”.
    firstReading(KINDS.toReversed(), (kind) => kind.read(game, text, whose)) ??
    refuse(`I cannot read ${quoted(typed)} as a goal. Try ${examples.slice(0, -1).join(", ")}, or ${examples.at(-1)}.`)
  );
}

function wordingOf(game: Game, list: (names: string[]) => string): Wording {
  return { names: (ids) => list(namesOf(modelsById(game, ids))), place: (place) => placeName(game, place) };
}

/** Words that `readGoal` reads back, unless a list is cut to `most` names. */
export function goalText(game: Game, goal: SceneGoal, most = Infinity): string {
  const wording = wordingOf(game, (names) => (names.length > most ? listed(names, "and", most) : names.join(", ")));
  return kindOf(goal).write(goal, wording);
}

/** What is left for a side to do, in words that follow “must” on a card. */
export function goalTask(game: Game, goal: SceneGoal, side: number): string {
  const wording = wordingOf(game, (names) => listed(names, "and", 2));
  return kindOf(goal).task?.(game, goal, side, wording) ?? kindOf(goal).write(goal, wording);
}

/** Goals that could be set in this scene: one of each kind, and then the rest. */
export function goalsToSuggest(game: Game): string[] {
  const ideas = KINDS.map((kind) => kind.ideas(game));
  return [...ideas.flatMap((each) => each.slice(0, 1)), ...ideas.flatMap((each) => each.slice(1))];
}

/** As the `side` of `/gm goal` takes it. Null for any side. */
export function whoseText(game: Game, { whose }: SceneGoal): string | null {
  return typeof whose === "number"
    ? (game.teams.find(({ id }) => id === whose)?.name ?? null)
    : whose && `the ${whose}`;
}

export function setGoal(step: Step, { win, side, next, without, remove }: IntentOf<"goal">): void {
  const { rules } = step;
  // A goal may name a hidden model.
  const game = withHidden(step.game, rules, step.game.hidden);
  game.models = game.models.filter(({ id }) => !without?.includes(id));
  const scene = Object.assign(sceneOf(step.game), { goals: sceneOf(game).goals });
  const tell = (goal: SceneGoal, text: string): void => (isSecretGoal(game, goal) ? noteForGm : note)(step, "gm", text);
  const whose = readWhose({ ...step, game }, side);
  const words = (goal: SceneGoal): string => goalText(game, goal);
  if (remove) {
    const own = scene.goals.filter((goal) => !side || goal.whose === whose);
    const listing = [...new Set(own.map(words))].map((name) => ({ name }));
    const meant = fold(win) === "all" && own.length > 0 ? listing : [pick(listing, win, "goal")];
    for (const goal of own.filter((each) => named(meant, words(each)))) {
      scene.goals = scene.goals.filter((other) => other !== goal);
      tell(goal, `No longer a goal: ${goalText(game, goal, 4)}.`);
    }
    return;
  }
  const goal = readGoal(game, win, whose);
  if (scene.goals.some((other) => other.whose === goal.whose && words(other) === words(goal)))
    refuse("That is a goal already.");
  if (scene.goals.length >= LIMITS.goals)
    refuse(`A scene has at most ${LIMITS.goals} goals. Take one away with remove:True.`);
  scene.goals.push(next ? { ...goal, next: readName(next) } : goal);
  tell(goal, `A goal for ${whoseText(game, goal) ?? "any side"}: ${goalText(game, goal, 4)}.`);
  if (isSecretGoal(game, goal))
    noteForGm(
      step,
      "gm",
      "It is secret, and stays off the card until the players have seen its side and all that it names.",
    );
}
