import { distanceText } from "../../../rules/battlefield/distances.ts";
import type { EventOf } from "../../../rules/state/events.ts";
import type { AttackKind } from "../../../rules/state/supersystem-events.ts";
import { INCHES } from "../../../rules/supersystem/state.ts";
import { bold, plain } from "../../message/markdown.ts";
import { oneLiner, type Telling, tellAttempt } from "../../message/telling.ts";
import { goalLine, goalsText, marginText, POOL_NAMES } from "./dice.ts";

const WORDS: Record<AttackKind, { icon: string; verb: string }> = {
  close: { icon: "⚔️", verb: "attacks" },
  ranged: { icon: "🎯", verb: "shoots at" },
  mental: { icon: "🧠", verb: "assails the mind of" },
  grab: { icon: "✊", verb: "grabs at" },
};

export function tellAttack(event: EventOf<"attack">): Telling {
  const { strike, effect, lost, range, power } = event;
  const { icon, verb } = WORDS[event.with];
  const usual = POOL_NAMES[event.with];
  const pools = power ? ([usual[0], usual[1], plain(power.name), plain(power.resistedBy)] as const) : usual;
  const from = range === null ? "" : range === 0 ? " in contact" : ` from ${distanceText(INCHES, range)}`;
  const title = `${icon} ${bold(event.name)} ${event.free ? "gets a free attack on" : power ? `uses ${plain(power.name)} on` : verb} ${bold(event.target)}${from}`;
  const told = (lines: string[], result: string): Telling => ({
    lines: [title, ...lines],
    brief: `${title}: ${result}.`,
    opens: true,
  });
  if (!strike) return told(["**Miss**: beyond 30″. The AP and the attack are spent."], "out of range");

  const margin = marginText(strike.attack, strike.defence);
  const toHit = [goalLine(pools[0], strike.attack), goalLine(pools[1], strike.defence)];
  if (!effect) return told([...toHit, `**${event.with === "mental" ? "Resisted" : "Dodged"}** ${margin}.`], "a miss");

  const lines = [...toHit, `**Hit** ${margin}.`, goalLine(pools[2], effect.attack), goalLine(pools[3], effect.defence)];
  const tie = effect.attack.goals === effect.defence.goals ? ` ${marginText(effect.attack, effect.defence)}` : "";
  if (event.with === "grab")
    return told([...lines, `**${effect.won ? "Held" : "Not held"}**${tie}.`], effect.won ? "held" : "not held");
  if (power && !power.wounds)
    return told([...lines, `**${effect.won ? "It works" : "Resisted"}**${tie}.`], effect.won ? "it works" : "resisted");
  if (lost === 0) return told([...lines, `**No harm done**${tie}.`], "a hit, but no harm");
  return told(tie ? [...lines, `Damage wins${tie}.`] : lines, "a hit");
}

export function tellEscape({ name, holder, contest }: EventOf<"escape">): Telling {
  const title = `✊ ${bold(name)} struggles ${holder ? `against ${bold(holder)}` : "to break free"}`;
  const result = contest.won ? "Free" : "Still held";
  return {
    lines: [
      title,
      goalLine("Strength", contest.attack),
      goalLine(holder ? "Holder's Strength" : "The hold", contest.defence),
      `**${result}** ${marginText(contest.attack, contest.defence)}.`,
    ],
    brief: `${title}: ${result.toLowerCase()}.`,
    opens: true,
  };
}

export function tellInitiative({ rolls, winner, tieBreak }: EventOf<"initiative">): Telling {
  const result = winner
    ? `${bold(winner)} wins the initiative${tieBreak ? ` on a tie, with the higher ${tieBreak}` : ""}.`
    : "A tie: they roll again.";
  return { lines: [...rolls.map(({ name, roll }) => goalLine(`${plain(name)}, Sense`, roll)), result], brief: null };
}

export function tellAid({ name, ally, foe, cells, split }: EventOf<"aid">): Telling {
  const aids = `🤝 ${bold(name)} comes to the aid of ${plain(ally)}`;
  if (!split) return oneLiner(`${aids}, but a hold or the lack of room keeps the fight together.`);
  return oneLiner(
    `${aids}, and draws ${plain(foe)} off${cells.length > 0 ? ` (to ${plain(cells.join(" and "))})` : ""}.`,
  );
}

export function tellHealing({ name, target, power, roll }: EventOf<"healing">): Telling {
  const title = `💚 ${bold(name)} uses ${plain(power)}${target === name ? "" : ` on ${bold(target)}`}`;
  return { lines: [title, goalLine(plain(power), roll)], brief: `${title}: ${goalsText(roll.goals)}.`, opens: true };
}

export function tellRegeneration({ name, roll }: EventOf<"regeneration">): Telling {
  return { lines: [goalLine(`${plain(name)}, Regeneration`, roll)], brief: null };
}

export function tellGoalCheck({ name, doing, skill, save, tn, roll, success }: EventOf<"goal-check">): Telling {
  const result = save ? (success ? "Saved" : "Not saved") : success ? "Success" : "Failure";
  const about = save ? `saving throw${doing ? `, ${doing}` : ""}` : doing;
  const aside = roll ? `: ${goalsText(roll.goals)} against TN ${tn}` : ": no roll is needed";
  const working = roll ? [goalLine(plain(skill), roll)] : [];
  return tellAttempt({ name, doing: about, skill, success, result, aside, working }, save ? "🛡️" : "🎲");
}

export function tellContest({ vs, contest: { attack, defence, won }, ...event }: EventOf<"goal-contest">): Telling {
  return tellAttempt({
    ...event,
    success: won,
    result: won ? "Success" : "Failure",
    aside: ` ${marginText(attack, defence)}`,
    working: [goalLine(plain(event.skill), attack), goalLine(`${plain(event.target)}'s ${plain(vs)}`, defence)],
  });
}
