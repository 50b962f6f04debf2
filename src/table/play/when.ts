import type { ParsedComponents } from "chrono-node";
import { parse } from "chrono-node/en";
import { fold } from "../../rules/text/names.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { HOUR } from "../core/waits.ts";

const DAY = 24 * HOUR;
const YEAR = 366 * DAY;

export interface When {
  time: number;
  /** For a time on the clock, the zone that it was taken in, such as UTC-5. */
  zone: string | null;
}

/** `3/4` is March to some and April to others. */
const DATE_IN_FIGURES = /(?<![\d-])\d\d?(?:[/-]\d|\.\d\d?\.)/;
const DAY_OF_MONTH = /^(\d\d?)(?:(?:st|nd|rd|th)? (?:of )?(this|next) month|(?:st|nd|rd|th)(?=$| at |,? \d))/;

/** “15th” and “20 of next month” as dates in full. A bare day is the next of that number, after today. */
function withMonth(text: string, now: number): string {
  const today = new Date(now);
  return text.replace(DAY_OF_MONTH, (_, digits: string, which?: string) => {
    const day = Number(digits);
    const dateIn = (months: number, date: number): Date =>
      new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + months, date));
    const soonest = [0, 1, 2].find((months) => dateIn(months, day).getUTCDate() === day && +dateIn(months, day) > now);
    const month = dateIn(which ? Number(which === "next") : (soonest ?? 0), 1);
    return `${day} ${month.toLocaleString("en", { month: "long", year: "numeric", timeZone: "UTC" })}`;
  });
}

/** What people type, in the words that chrono knows. */
function plainly(typed: string, now: number): string {
  const text = fold(typed)
    .replace(/^(?:(?:back|until|till|til|on|the|this) )+|\.$/g, "")
    .replace(/\bday after tomorrow\b/, "in 2 days")
    .replace(/^(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? the (?=\d)|\bthe (?=\d)/, "")
    .replace(/\b(?:a )?fortnight\b/, "2 weeks")
    .replace(/(?<=\d ?)wks?\b/, "weeks");
  return withMonth(text, now);
}

/** Chrono's date, but for two places where the calendar comes round. */
function timeOf(parts: ParsedComponents, text: string, now: number): number {
  const date = parts.date();
  const today = new Date(now);
  // A month after 31 January spills over into March.
  const inMonths = /\b(?:mo|mos|months?|years?)\b/.test(text) && !parts.isCertain("day") && !parts.isCertain("weekday");
  if (inMonths && today.getUTCDate() > 28 && date.getUTCDate() <= 3) return date.setUTCDate(0);
  // Nobody says “until Sunday” of today.
  const bareWeekday = parts.isCertain("weekday") && !parts.isCertain("day") && !parts.isCertain("hour");
  const isToday = Math.floor(+date / DAY) === Math.floor(now / DAY);
  return +date + (bareWeekday && isToday ? 7 * DAY : 0);
}

function zoneOf(parts: ParsedComponents): string {
  const hours = (parts.get("timezoneOffset") ?? 0) / 60;
  return hours === 0 ? "UTC" : `UTC${hours > 0 ? "+" : ""}${hours}`;
}

/** Null unless all of it is read. Discord gives no time zone, so a date means noon UTC: that day nearly everywhere. */
function whenOf(typed: string, now: number): When | null {
  const text = plainly(typed, now);
  const stamp = /^<t:(\d{1,11})(?::\w)?>$/.exec(text);
  if (stamp) return { time: Number(stamp[1]) * 1000, zone: null };
  if (DATE_IN_FIGURES.test(text)) return null;
  const [found] = parse(text, { instant: new Date(now), timezone: 0 }, { forwardDate: true });
  if (found?.text !== text || found.end) return null;
  const tags = [...found.start.tags()];
  const onTheClock =
    tags.some((tag) => /TimeExpression|ISOFormat|noon|night|morning|evening/.test(tag)) && !/^[\d-]+$/.test(text);
  // Chrono takes the 20 of “20 next week” for an hour.
  if (onTheClock && /^\d\d? (?:of|next|this)\b/.test(text)) return null;
  return { time: timeOf(found.start, text, now), zone: onTheClock ? zoneOf(found.start) : null };
}

/** A time to come, as people type it. */
export function readWhen(typed: string, now: number): When {
  const when =
    whenOf(typed, now) ??
    refuse(`I cannot read ${quoted(typed)} as a time. Try 3 days, 2 weeks, monday or 14 March; or back, to return.`);
  if (when.time < now + HOUR || when.time > now + YEAR) {
    const taken = when.zone ? `I took ${quoted(typed)} as ${when.zone}. ` : "";
    refuse(
      `${taken}Give a time between an hour and a year from now, or leave until out to be away until you next play.`,
    );
  }
  return when;
}
