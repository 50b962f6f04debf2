import { distanceText } from "../../../rules/battlefield/distances.ts";
import { CENTIMETRES } from "../../../rules/pulp/state.ts";
import type { EventOf } from "../../../rules/state/events.ts";
import { bold, counted, plain, subtext } from "../../message/markdown.ts";
import { diceRow, nameList, oneLiner, type Telling, tellAttempt } from "../../message/telling.ts";
import { rangeText } from "../odds.ts";
import { actionLines, actionResult, contestResult, diceLine, facesText, rolledAs } from "./dice.ts";

export function tellAction({ roll, ...action }: EventOf<"action">): Telling {
  const { success, thrown } = roll;
  const aside = thrown ? "" : success ? ", with no roll" : ", so no point or Luck is spent";
  return tellAttempt({
    ...action,
    success,
    result: actionResult(roll),
    aside,
    working: actionLines(action.skill, roll),
  });
}

export function tellContest(event: EventOf<"skill-contest">): Telling {
  const { skill, target, vs, roll, against } = event;
  const working = [...actionLines(skill, roll), ...actionLines(`${target}'s ${vs}`, against)];
  return tellAttempt({ ...event, ...contestResult(roll, against), working });
}

export function tellShot({ name, target, weapon, skill, range, cover, overruled, roll }: EventOf<"shot">): Telling {
  const title = `🎯 ${bold(name)} attacks ${bold(target)}`;
  const where = range === null ? "" : ` ${rangeText(CENTIMETRES, range)}`;
  const how = `${plain(weapon)}${where}${overruled ? ", at the GM's difficulty" : cover ? ", one step harder for cover" : ""}`;
  const result = roll?.success ? "**Hit**." : roll ? "**Miss**." : "**Miss**: out of range.";
  const brief = `${title}: ${roll?.success ? "a hit" : "a miss"}.`;
  // Extras fire by the handful, so each gets one line, and its working in small print.
  if (roll?.rank === "extra" && roll.thrown) {
    const dice = `${facesText(roll.rank, roll.thrown)}, ${roll.success ? "**hit**" : "miss"}`;
    const aim = `${plain(weapon)}${where}${overruled ? ", as the GM rules" : cover ? ", in cover" : ""}`;
    const working = `${aim} · ${plain(skill)} ${roll.level}${roll.luck > 0 ? ` + Luck ${roll.luck}` : ""} · ${rolledAs(roll)}`;
    return { lines: [`🎯 ${bold(name)} → ${plain(target)}: ${dice}`, subtext(working)], brief };
  }
  return { lines: [`${title}: ${how}`, ...(roll ? actionLines(skill, roll) : []), result], brief, opens: true };
}

export function tellExplosion({
  name,
  at,
  caught,
  weapon,
  skill,
  range,
  overruled,
  roll,
}: EventOf<"explosion">): Telling {
  const title = `🧨 ${bold(name)} aims ${plain(weapon)} at ${at ? plain(at) : nameList(caught)}`;
  const where = range ? ` from ${distanceText(CENTIMETRES, range)}` : "";
  const whom = caught.length > 0 ? nameList(caught) : "nobody";
  const result = roll?.success
    ? `**Hit**: the blast catches ${whom}.`
    : `**Miss**: ${roll ? "it goes wide" : "out of range"}.`;
  return {
    lines: [
      `${title}${where}${overruled ? ", at the GM's difficulty" : ""}`,
      ...(roll ? actionLines(skill, roll) : []),
      result,
    ],
    brief: `${title}: ${roll?.success ? `it catches ${whom}` : "a miss"}.`,
    opens: true,
  };
}

export function tellSavingThrow({
  name,
  rank,
  skill,
  level,
  luck,
  reason,
  thrown,
  success,
}: EventOf<"saving-throw">): Telling {
  const result = success ? "Saved" : "Not saved";
  const pool = `${plain(skill)} ${level}${luck > 0 ? ` + Luck ${luck}` : ""}`;
  const what = `saving throw${reason ? ` (${plain(reason)})` : ""}`;
  return {
    lines:
      rank === "extra"
        ? [`🛡️ ${bold(name)}: ${facesText(rank, thrown)}, **${result.toLowerCase()}**`, subtext(`${pool} · ${what}`)]
        : [`🛡️ ${bold(name)}, ${what}: ${pool}`, diceLine(rank, thrown), `**${result}**.`],
    brief: `🛡️ ${bold(name)}: ${result.toLowerCase()}.`,
    tone: success ? "good" : "bad",
  };
}

export function tellLuckRoll({ name, rank, thrown, success }: EventOf<"luck-roll">): Telling {
  return {
    lines: [
      `🍀 ${bold(name)} rolls on Luck`,
      diceLine(rank, thrown),
      success ? "**Lucky**: 1 comes off the damage." : "**Unlucky**.",
    ],
    brief: `🍀 ${bold(name)} is ${success ? "lucky" : "unlucky"}.`,
  };
}

export function tellLuckLost({ name, luck, max }: EventOf<"luck-lost">): Telling {
  return oneLiner(`🍀 ${plain(name)}'s Luck drops to **${luck}** of ${max}.`);
}

export function tellActionPoints({ names, thrown, sidekicks, points }: EventOf<"action-points">): Telling {
  const rolled = thrown ? `rolled ${diceRow(thrown.faces.map(String))}` : `the first roll of ${points - sidekicks}`;
  const squad = sidekicks > 0 ? ` + ${counted(sidekicks, "Sidekick")}` : "";
  return { lines: [`${nameList(names)}: ${rolled}${squad} = **${counted(points, "point")}**`], brief: null };
}

export function tellRollOff({ rolls }: EventOf<"roll-off">): Telling {
  return {
    lines: [
      `Level on points, they roll off: ${rolls.map(({ name, thrown }) => `${plain(name)} ${diceRow(thrown.faces.map(String))}`).join(", ")}.`,
    ],
    brief: null,
  };
}

export function tellReaction({ name, free }: EventOf<"reaction">): Telling {
  return { lines: [`⚡ ${bold(name)} reacts, ${free ? "for free" : "for 1 point"}.`], brief: null, opens: true };
}
