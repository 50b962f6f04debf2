import { mapPainter } from "../src/discord/sending.ts";
import { battlesIn, playFor } from "./battle.ts";
import { OURS, type Rig } from "./bots.ts";
import { median, millisecondsOf, p50, type Row, ratioRow, whole } from "./measure.ts";
import { measureTraffic, TO_WIN, type Traffic } from "./traffic.ts";

/** For a battle of 4 against 4, by plans. */
const MOST = { requests: 32, drawings: 9 };
const WANTED_GAMES = 100_000;

// What an active game is taken to do.
const DAYS_A_BATTLE = 4;
const REMINDERS_A_DAY = 2;
const BUSIEST_HOURS_SHARE = 1 / 5;
/** No limit should be more than half used in that hour. */
const HEADROOM = 2;

const REQUESTS_A_SECOND = 50;
/** The sweep sees to 100 seats every five seconds. */
const REMINDERS_A_SECOND = 20;

let measured: Promise<Traffic> | undefined;
export function traffic(rig: Rig): Promise<Traffic> {
  measured ??= measureTraffic(rig, { rules: "supersystem", plans: TO_WIN });
  return measured;
}

export async function benchTraffic(rig: Rig): Promise<Row[]> {
  const battle = await traffic(rig);
  const row = (work: string, key: keyof typeof MOST): Row => ({
    work,
    measured: whole(battle[key]),
    baseline: "",
    target: `at most ${MOST[key]}`,
    met: battle[key] <= MOST[key],
  });
  return [
    row(`Discord requests for a 4 against 4 battle, of ${battle.taps} taps`, "requests"),
    row("Maps drawn for it", "drawings"),
  ];
}

/** How often one game does something in the busiest hour, if it does it so many times a battle and once a reminder. */
function perSecond(perBattle: number): number {
  return ((perBattle / DAYS_A_BATTLE + REMINDERS_A_DAY) * BUSIEST_HOURS_SHARE) / 3600;
}

async function drawingsPerSecond({ pictures }: Traffic): Promise<number> {
  const times: number[] = [];
  for (const picture of pictures.slice(0, 60)) times.push(await millisecondsOf(() => mapPainter.draw(picture)));
  return 1000 / median(times);
}

async function movesPerSecond(rig: Rig): Promise<number> {
  const battles = await battlesIn((await rig.start(OURS)).standIn, 32, "none");
  await playFor(battles, 3000);
  return p50(5, async () => {
    const start = performance.now();
    return (1000 * (await playFor(battles, 1000))) / (performance.now() - start);
  });
}

export async function benchCapacity(rig: Rig): Promise<Row[]> {
  const battle = await traffic(rig);
  const maps = await drawingsPerSecond(battle);
  const limits = Object.entries({
    [`${REQUESTS_A_SECOND} requests`]: REQUESTS_A_SECOND / perSecond(battle.limited),
    [`${whole(maps)} maps`]: maps / perSecond(battle.drawings),
    [`${REMINDERS_A_SECOND} reminders`]: REMINDERS_A_SECOND / perSecond(0),
  }).map(([limit, games]) => ({ limit, games: Math.round(games / HEADROOM / 100) * 100 }));
  const capacity = Math.min(...limits.map(({ games }) => games));
  const rates = { ours: await movesPerSecond(rig), baseline: WANTED_GAMES * perSecond(battle.taps) };
  const need = `what ${whole(WANTED_GAMES)} games need`;
  return [
    {
      work: "Active games for one process, estimated",
      measured: whole(capacity),
      baseline: limits.map(({ limit, games }) => `${whole(games)} at ${limit} a second`).join("; "),
      target: `at least ${whole(WANTED_GAMES)}`,
      met: capacity >= WANTED_GAMES,
    },
    ratioRow("Stored moves a second, 32 in flight", whole, rates, need, { least: 10 }),
  ];
}
