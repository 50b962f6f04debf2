import { Battle } from "./battle.ts";
import { OURS, type Rig } from "./bots.ts";
import { addEntries, addGames, ENTRIES, GAMES, type Growth, grow } from "./grow.ts";
import { interleaved, ms, p50, type Row, ratioRow, whole } from "./measure.ts";

/** Times attacks in a battle that has had one turn, and whose database has then grown. */
async function attacker(rig: Rig, growth?: Growth): Promise<() => Promise<number>> {
  const first = await rig.start(OURS);
  const { folder } = first;
  const battle = await new Battle(first.standIn, "battle", "none").begin();
  await battle.turn();
  await first.stop();
  if (growth) grow(folder, growth);
  battle.standIn = (await rig.start(OURS, { folder })).standIn;
  return () => p50(20, () => battle.turn());
}

export async function benchScale(rig: Rig): Promise<Row[]> {
  const { baseline, games, entries } = await interleaved(
    { warmUp: 10, rounds: 21 },
    { baseline: await attacker(rig), games: await attacker(rig, addGames), entries: await attacker(rig, addEntries) },
  );
  const row = (where: string, ours: number): Row =>
    ratioRow(`A stored \`/attack\` ${where}, p50`, ms, { ours, baseline }, "fresh database", { most: 1.2 });
  return [row(`among ${whole(GAMES)} games`, games), row(`after ${whole(ENTRIES)} journal entries`, entries)];
}
