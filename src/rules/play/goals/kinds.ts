import type { Game, Model } from "../../state/game.ts";
import { idsOf, modelById, modelsById } from "../../state/lookup.ts";
import { inPlay, NO_SIDE, pieceOf, sceneOf, sideOf } from "../../state/pieces.ts";
import { isAt, placeName, samePlace, thingById, whoIsAt } from "../../state/places.ts";
import { isHidden } from "../../state/secrets.ts";
import { note } from "../../state/step.ts";
import type { SceneGoal, SceneGoalOf, ThingKind } from "../../state/things.ts";
import { named, namesOf } from "../../text/names.ts";
import { refuse } from "../../text/refusal.ts";
import type { GoalKind } from "./kind.ts";
import { parted, readCount, readModels, readSpot, readThing } from "./reading.ts";

/** Every kind of goal. Its stored form is in `sceneGoalSchema`, and nothing else asks which kind a goal is. */
export const GOALS: { readonly [Kind in SceneGoal["kind"]]: GoalKind<SceneGoalOf<Kind>> } = {
  fell: {
    examples: ["fell Zoya"],
    ideas: (game) => namesOf(game.models).map((name) => `fell ${name}`),
    read(game, text, whose) {
      const [, who] = /^(?:fell|defeat) (.+)$/.exec(text) ?? [];
      return who ? { kind: "fell", whose, models: readModels(game, who) } : undefined;
    },
    write: ({ models }, { names }) => `fell ${names(models)}`,
    task(game, { models }, side, { names }) {
      const left = modelsById(game, models).filter((model) => model.vitality > 0 && !isBeaten(game, model, side));
      return left.length > 0 ? `fell ${names(idsOf(left))}` : undefined;
    },
    names: ({ models }) => ({ models }),
    renumbered: ({ models }, swap) => ({ models: models.map(swap) }),
    progress: (game, { models }, side) => ({
      has: modelsById(game, models).filter((model) => isBeaten(game, model, side)).length,
      needs: models.length,
    }),
    remark: (_, { models }) => (models.length === 1 ? "" : undefined),
    pursue: (_, { models }) => ({ kind: "fell", models }),
    oppose: (_, { models }, { id }) => (models.includes(id) ? { kind: "survive" } : undefined),
  },

  carry: {
    examples: ["carry Idol to the south edge"],
    ideas: (game) =>
      exitIdeas(game).flatMap((exit) => thingNames(game, "prize").map((prize) => `carry ${prize} to ${exit}`)),
    read(game, text, whose) {
      const [, rest = ""] = /^(?:carry|bring) (.+)$/.exec(text) ?? [];
      return parted(rest, / (?:to|off|into) /g, (prize, to) => ({
        kind: "carry",
        whose,
        prize: readThing(game, prize, "prize"),
        to: readSpot(game, to),
      }));
    },
    write: ({ prize, to }, { place }) => `carry ${place({ thing: prize })} to ${place(to)}`,
    names: ({ prize, to }) => ({ thing: { id: prize, kind: "prize" }, exit: to }),
    renumbered: ({ prize }, swap) => ({ prize: swap(prize) }),
    progress(game, goal, side) {
      const carrier = carrierOf(game, goal);
      const brought = carrier && pieceOf(game, carrier)?.moved !== false && isAt(game, carrier, goal.to);
      return { has: brought && sideOf(game, carrier) === side ? 1 : 0, needs: 1 };
    },
    remark(game, goal) {
      const carrier = carrierOf(game, goal);
      return carrier ? `${carrier.name} has it` : "";
    },
    pursue(game, goal, { id }) {
      const carrier = carrierOf(game, goal);
      if (!carrier) return { kind: "take", place: { thing: goal.prize } };
      return carrier.id === id ? { kind: "bring", place: goal.to } : { kind: "fell", models: [carrier.id] };
    },
    oppose(game, goal) {
      const carrier = carrierOf(game, goal);
      return carrier ? { kind: "fell", models: [carrier.id] } : { kind: "guard", place: { thing: goal.prize } };
    },
  },

  hold: {
    examples: ["hold Plaza for 3 points"],
    ideas: (game) => thingNames(game, "zone").map((zone) => `hold ${zone} for 3 points`),
    read(game, text, whose) {
      const [, zone, points = ""] = /^hold (.+) for (\d+)(?: points?| rounds?| turns?)?$/.exec(text) ?? [];
      if (!zone) return undefined;
      return { kind: "hold", whose, zone: readThing(game, zone, "zone"), points: readCount(points), scores: [] };
    },
    write: ({ zone, points }, { place }) => `hold ${place({ thing: zone })} for ${counted(points, "point")}`,
    names: ({ zone }) => ({ thing: { id: zone, kind: "zone" } }),
    renumbered: ({ zone }, swap) => ({ zone: swap(zone) }),
    progress: (_, { scores, points }, side) => ({ has: scores[side] ?? 0, needs: points }),
    score(step, goal, sides) {
      const scene = sceneOf(step.game);
      const side = holderOf(step.game, goal.zone);
      if (side === undefined || !sides.includes(side)) return;
      scene.lastLow = scene.round;
      goal.scores = scene.sides.map((_, each) => (goal.scores[each] ?? 0) + Number(each === side));
      const zone = placeName(step.game, { thing: goal.zone });
      note(step, "gm", `A point for holding ${zone}: ${scene.sides[side]}, ${goal.scores[side]} of ${goal.points}.`);
    },
    pursue: (_, { zone }) => ({ kind: "stand", place: { thing: zone } }),
    oppose: (_, { zone }) => ({ kind: "clear", place: { thing: zone } }),
  },

  escape: {
    examples: ["get 2 off the north edge"],
    ideas: (game) => exitIdeas(game).map((exit) => `get all ${game.field ? "off" : "out by"} ${exit}`),
    read(game, text, whose) {
      const [, rest = ""] = /^get (.+)$/.exec(text) ?? [];
      return parted(rest, / (?:off|to|out by|out through) /g, (models, by) => {
        const [, count] = /^(\d+)(?: models?)?$/.exec(models) ?? [];
        const who = count ? readCount(count) : /^(?:all|everyone)$/.test(models) ? "all" : readModels(game, models);
        const [first] = Array.isArray(who) ? modelsById(game, who) : [];
        return {
          kind: "escape",
          whose: whose ?? (first?.side === "none" ? "players" : null),
          who,
          by: readSpot(game, by),
        };
      });
    },
    write: ({ who, by }, { names, place }) =>
      `get ${Array.isArray(who) ? names(who) : who} ${"edge" in by ? "off" : "out by"} ${place(by)}`,
    task(game, goal, _, wording) {
      const { who } = goal;
      const left = Array.isArray(who) ? modelsById(game, who).filter((model) => !pieceOf(game, model)?.escaped) : [];
      return left.length > 0 ? GOALS.escape.write({ ...goal, who: idsOf(left) }, wording) : undefined;
    },
    names: ({ who, by }) => ({ models: Array.isArray(who) ? who : [], exit: by }),
    renumbered: ({ who }, swap) => ({ who: Array.isArray(who) ? who.map(swap) : who }),
    progress(game, { who, by }, side) {
      const has = sceneOf(game)
        .pieces.filter((piece) => piece.side === side || (piece.side === NO_SIDE && Array.isArray(who)))
        .filter((piece) => piece.escaped && samePlace(piece.escaped, by))
        .filter(({ model }) => !Array.isArray(who) || who.includes(model)).length;
      if (who !== "all") return { has, needs: Array.isArray(who) ? who.length : who };
      return { has, needs: Math.max(1, has + inPlay(game).filter((model) => sideOf(game, model) === side).length) };
    },
    pursue: (_, { who, by }, { id }) =>
      !Array.isArray(who) || who.includes(id) ? { kind: "leave", place: by } : undefined,
    oppose: (_, { who }) => (Array.isArray(who) ? { kind: "fell", models: who } : undefined),
  },

  last: {
    examples: ["last 6 rounds", "Zoya lasts 6 rounds"],
    ideas: (game) => ["last 6 rounds", ...namesOf(game.models).map((name) => `${name} lasts 6 rounds`)],
    read(game, text, side) {
      const [, who, count] =
        /^(?:(.+?) (?:must )?)?(?:last|survive)s? (?:for )?(\d+)(?: rounds?| turns?)?$/.exec(text) ?? [];
      if (!count) return undefined;
      const [rounds, { round }] = [readCount(count), sceneOf(game)];
      if (rounds < round) refuse(`The scene is past ${rounds} already. Give ${round} or more.`);
      const models = who ? readModels(game, who) : [];
      // “Zoya lasts 6 rounds” is her own side's goal, unless another is given.
      const whose =
        side ??
        usualKeeper(game, modelsById(game, models)[0]) ??
        refuse("Say who must last: give side, such as side:cast, or name a model, as in Zoya lasts 6 rounds.");
      return { kind: "last", whose, rounds, ...(who && { models }) };
    },
    write: ({ models, rounds }, { names }) =>
      `${models ? `${names(models)} ` : ""}${models?.length === 1 ? "lasts" : "last"} ${counted(rounds, "round")}`,
    task: (_, { models, rounds }, __, { names }) =>
      models && `keep ${names(models)} standing for ${counted(rounds, "round")}`,
    names: ({ models = [] }) => ({ models }),
    renumbered: ({ models }, swap) => (models ? { models: models.map(swap) } : {}),
    progress(game, goal, side, roundOver) {
      const lasted = roundOver && survivorsOf(game, goal, side).length > 0;
      return { has: Math.max(0, sceneOf(game).round - Number(!lasted)), needs: goal.rounds };
    },
    lastRound: ({ rounds }) => rounds,
    survivors: survivorsOf,
    pursue: (_, { models }, { id }) => (models?.includes(id) ? { kind: "survive" } : undefined),
    oppose: (_, { models }) => models && { kind: "fell", models },
  },
};

export function kindOf({ kind }: SceneGoal): GoalKind {
  return GOALS[kind];
}

/** Our ruling: a foe who has been won over is as good as felled. */
function isBeaten(game: Game, model: Model, side: number): boolean {
  const piece = pieceOf(game, model);
  return piece?.side === side ? (piece.was ?? side) !== side : model.vitality === 0;
}

/** Whose goal it is that a model should last. A bystander is the players' to protect. */
function usualKeeper(game: Game, model: Model | undefined): SceneGoal["whose"] | undefined {
  if (!model?.side) return model?.team;
  if (model.side === "none" || model.side === "players") return "players";
  return model.side === "cast" ? "cast" : named(game.teams, model.side)?.id;
}

function counted(count: number, word: string): string {
  return `${count} ${word}${count === 1 ? "" : "s"}`;
}

function thingNames({ scene }: Game, kind: ThingKind): string[] {
  return namesOf(scene?.things.filter((thing) => thing.kind === kind) ?? []);
}

function exitIdeas(game: Game): string[] {
  return game.field ? ["the south edge"] : thingNames(game, "zone").slice(0, 1);
}

function carrierOf(game: Game, { prize }: SceneGoalOf<"carry">): Model | undefined {
  return modelById(game, thingById(game, prize)?.carrier ?? 0);
}

/** The side with more models standing in a zone than any other. */
function holderOf(game: Game, zone: number): number | undefined {
  const inside = inPlay(game)
    .filter(whoIsAt(game, { thing: zone }))
    .map((model) => sideOf(game, model));
  const counts = sceneOf(game).sides.map((_, side) => inside.filter((other) => other === side).length);
  const most = Math.max(1, ...counts);
  return counts.filter((count) => count === most).length === 1 ? counts.indexOf(most) : undefined;
}

/** The models by which a side lasts: those named, and one of its own, in the open if it has any. None if it does not. */
function survivorsOf(game: Game, { models = [], whose }: SceneGoalOf<"last">, side: number): Model[] {
  const standing = inPlay(game);
  const named = standing.filter(({ id }) => models.includes(id));
  // A team that has shown nobody on this side must show somebody, or its allies could not be known to share its goal.
  const members = game.models.filter((model) => model.team === whose && pieceOf(game, model)?.side === side);
  const unseen = members.every(({ id }) => isHidden(game, id)) ? standing.filter((each) => members.includes(each)) : [];
  const own = [...named, ...unseen, ...standing.filter(({ id }) => !isHidden(game, id)), ...standing].find(
    (model) => sideOf(game, model) === side,
  );
  return own && named.length === models.length ? [...new Set([own, ...named])] : [];
}
