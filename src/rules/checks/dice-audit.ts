import type { Rank } from "../dice/action-roll.ts";
import { type ActionRoll, succeedsOn, successesIn } from "../dice/action-roll.ts";
import type { Throw } from "../dice/dice.ts";
import type { FreeRoll } from "../dice/free-roll.ts";
import { beats, type GoalRoll, goalsOn, modified, vitalityLost } from "../dice/goals.ts";
import type { GameEvent } from "../state/events.ts";
import type { Contest } from "../state/supersystem-events.ts";

/** Every handful of dice in an event, in the order in which they were drawn. */
export function throwsIn(part: unknown): Throw[] {
  if (typeof part !== "object" || part === null) return [];
  return "faces" in part && "sides" in part ? [part as Throw] : Object.values(part).flatMap(throwsIn);
}

/** Something that an event says, beside what its own dice say. */
export interface Claim {
  about: string;
  thrown: Throw | null;
  stated: number | boolean;
  due: number | boolean;
}

function handful(thrown: Throw | null, dice: number): Claim[] {
  return [
    { about: "the number of dice", thrown, stated: thrown?.faces.length ?? 0, due: dice },
    { about: "the number of sides", thrown, stated: thrown?.sides ?? 6, due: 6 },
  ];
}

function goalClaims({ pool, modifiers, first, again, goals }: GoalRoll): Claim[] {
  const failed = first.faces.filter((face) => goalsOn(face) === 0).length;
  const due = [...first.faces, ...(again?.faces ?? [])].reduce((sum, face) => sum + goalsOn(face), 0);
  return [
    ...handful(first, modified(pool, modifiers).dice),
    ...handful(again, Math.min(pool.rerolls, failed)),
    { about: "the number of goals", thrown: first, stated: goals, due },
  ];
}

function contestClaims(contest: Contest | null): Claim[] {
  if (!contest) return [];
  const { attack, defence, won } = contest;
  const result = { about: "success", thrown: attack.first, stated: won, due: beats(attack, defence) };
  return [...goalClaims(attack), ...goalClaims(defence), result];
}

function testClaims({ rank, thrown, success }: { rank: Rank; thrown: Throw; success: boolean }, dice: number): Claim[] {
  const due = thrown.faces.some((face) => face >= succeedsOn(rank));
  return [...handful(thrown, dice), { about: "success", thrown, stated: success, due }];
}

function actionClaims(roll: ActionRoll | null): Claim[] {
  if (!roll) return [];
  const { thrown, dice, success, difficulty } = roll;
  if (thrown) return testClaims({ ...roll, thrown }, dice);
  return [...handful(null, dice), { about: "success", thrown, stated: success, due: difficulty === "automatic" }];
}

function freeClaims(roll: FreeRoll): Claim[] {
  if (roll.kind === "pulp") return [roll.roll, roll.against?.roll ?? null].flatMap(actionClaims);
  if (roll.kind === "goals") return [roll.attack, roll.versus].flatMap((side) => (side ? goalClaims(side.roll) : []));
  const signed = roll.groups.flatMap(({ sign, thrown }) => thrown.faces.map((face) => sign * face));
  const due = signed.reduce((sum, face) => sum + face, roll.bonus);
  return [{ about: "the total", thrown: roll.groups[0]?.thrown ?? null, stated: roll.total, due }];
}

function claimsIn(event: GameEvent): Claim[] {
  switch (event.kind) {
    case "rolled":
      return freeClaims(event.roll);
    case "initiative":
      return event.rolls.flatMap(({ roll }) => goalClaims(roll));
    case "attack": {
      const { strike, effect, lost } = event;
      const wounding = effect && (event.power?.wounds ?? event.with !== "grab");
      const due = wounding ? vitalityLost(effect.attack.goals, effect.defence.goals, effect.won) : 0;
      const harm = { about: "the Vitality lost", thrown: effect?.attack.first ?? null, stated: lost, due };
      return [...contestClaims(strike), ...contestClaims(effect), harm];
    }
    case "escape":
    case "goal-contest":
      return contestClaims(event.contest);
    case "regeneration":
    case "healing":
      return goalClaims(event.roll);
    case "goal-check": {
      const { roll, tn, success } = event;
      const due = tn === null || (roll?.goals ?? 0) >= tn;
      return [
        ...(roll ? goalClaims(roll) : []),
        { about: "success", thrown: roll?.first ?? null, stated: success, due },
      ];
    }
    case "action-points": {
      const { thrown, sidekicks, points } = event;
      const due = (thrown?.faces[0] ?? 0) + sidekicks;
      return thrown ? [...handful(thrown, 1), { about: "the number of points", thrown, stated: points, due }] : [];
    }
    case "roll-off":
      return event.rolls.flatMap(({ thrown }) => handful(thrown, 1));
    case "action":
    case "shot":
    case "explosion":
      return actionClaims(event.roll);
    case "skill-contest": {
      const { roll, against, won } = event;
      const result = {
        about: "success",
        thrown: roll.thrown,
        stated: won,
        due: successesIn(roll) > successesIn(against),
      };
      return [...actionClaims(roll), ...actionClaims(against), result];
    }
    case "saving-throw":
      return testClaims(event, Math.max(1, event.level + event.luck));
    case "luck-roll":
      return testClaims(event, event.thrown.faces.length);
    case "noted":
    case "stepped-up":
    case "turn-ended":
    case "fell-short":
    case "use-spent":
    case "noticed":
    case "got-away":
    case "adventure-ended":
    case "fired":
    case "planned":
    case "goal-met":
    case "time-up":
    case "may-join":
    case "renamed":
    case "setting":
    case "said":
    case "narrated":
    case "learned":
    case "sheet":
    case "scene-started":
    case "scene-ended":
    case "turns":
    case "round":
    case "moved":
    case "vitality":
    case "on-behalf":
    case "aid":
    case "luck-lost":
    case "reaction":
      return [];
  }
}

/** The first thing that an event says which its own faces do not bear out. */
export function falseClaimIn(event: GameEvent): Claim | undefined {
  return claimsIn(event).find(({ stated, due }) => stated !== due);
}
