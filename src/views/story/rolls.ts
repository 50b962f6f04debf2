import type { FreeRoll, Rolled } from "../../rules/dice/free-roll.ts";
import { beats } from "../../rules/dice/goals.ts";
import { actionLines, actionResult, contestResult } from "../games/pulp/dice.ts";
import { goalLine, goalsText, marginText, workedPool } from "../games/supersystem/dice.ts";
import { plain } from "../message/markdown.ts";
import { briefly, diceRow, heading, type Telling } from "../message/telling.ts";

interface Working {
  /** How the roll was read, in a few characters. */
  read: string;
  lines: string[];
  result: string;
  aside?: string;
  success?: boolean;
}

function againstTn(score: number, words: string, tn: number | null): Pick<Working, "result" | "aside" | "success"> {
  if (tn === null) return { result: words };
  return { result: score >= tn ? "Success" : "Failure", aside: `: ${words} against TN ${tn}`, success: score >= tn };
}

function goals({ attack, versus, tn, sum }: Extract<FreeRoll, { kind: "goals" }>): Working {
  const { roll } = attack;
  const first = goalLine(attack.skill && plain(attack.skill), roll);
  const total = sum ? [`The faces add up to ${roll.first.faces.reduce((all, face) => all + face, 0)}.`] : [];
  const read = workedPool(roll);
  if (!versus) return { read, lines: [first, ...total], ...againstTn(roll.goals, goalsText(roll.goals), tn) };
  const success = beats(roll, versus.roll);
  return {
    read: `${read} vs ${workedPool(versus.roll)}`,
    lines: [
      first,
      goalLine(
        `vs${versus.whose ? ` ${plain(versus.whose)}'s` : ""}${versus.skill ? ` ${plain(versus.skill)}` : ""}`,
        versus.roll,
      ),
    ],
    result: success ? "The attacker wins" : "The defender wins",
    aside: ` ${marginText(roll, versus.roll)}`,
    success,
  };
}

function summed({ groups, bonus, total, tn }: Extract<FreeRoll, { kind: "plain" }>): Working {
  const joined = (parts: string[]): string => {
    const signed = parts.map(
      (part, index) => `${index === 0 ? "" : groups[index]?.sign === -1 ? " − " : " + "}${part}`,
    );
    return signed.join("") + (bonus === 0 ? "" : ` ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`);
  };
  const read = joined(groups.map(({ thrown }) => `${thrown.faces.length}d${thrown.sides}`));
  const faces = joined(groups.map(({ thrown }) => `(${diceRow(thrown.faces.map(String), thrown.sides)})`));
  return { read, lines: [`${read}: ${faces}`], ...againstTn(total, `Total ${total}`, tn) };
}

function workingOf(roll: FreeRoll): Working {
  if (roll.kind === "goals") return goals(roll);
  if (roll.kind === "plain") return summed(roll);
  const read = plain(roll.skill ?? `level ${roll.roll.level}`);
  if (roll.against) {
    const lines = [...actionLines(roll.skill, roll.roll), ...actionLines(roll.against.skill, roll.against.roll)];
    return { read, lines, ...contestResult(roll.roll, roll.against.roll) };
  }
  return {
    read,
    lines: actionLines(roll.skill, roll.roll, roll.graded),
    result: actionResult(roll.roll),
    success: roll.roll.success,
  };
}

export function tellRoll({ name, label, roll }: Rolled): Telling {
  const { read, lines, result, aside = "", success } = workingOf(roll);
  const [first, ...rest] = lines;
  return {
    lines: [
      ...(name || label ? [heading("🎲", name, label), first ?? ""] : [`🎲 ${first}`]),
      ...rest,
      `**${result}**${aside}.`,
    ],
    brief: `🎲 ${name ? `${plain(name)}, ` : ""}${label ? `${briefly(label, "")}, ` : ""}${read}: ${result.toLowerCase()}.`,
    ...(success !== undefined && { tone: success ? "good" : "bad" }),
  };
}
