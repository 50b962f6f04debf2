import { Battle } from "./battle.ts";
import { BARE, OURS, publicReply, type Rig, type Running } from "./bots.ts";
import { interleaved, millisecondsOf, ms, p50, type Row, ratioRow } from "./measure.ts";

function rollTime({ standIn }: Running): Promise<number> {
  return millisecondsOf(async () => publicReply(await standIn.as("p1").command("roll", { pool: "5D[2]" })));
}

export async function benchReplies(rig: Rig): Promise<Row[]> {
  const [ours, bare] = [await rig.start(OURS), await rig.start(BARE)];
  const battle = await new Battle(ours.standIn, "battle", "none").begin();
  const { roll, move, baseline } = await interleaved(
    { warmUp: 8, rounds: 11 },
    {
      roll: () => p50(100, () => rollTime(ours)),
      move: () => p50(40, () => battle.turn()),
      baseline: () => p50(200, () => rollTime(bare)),
    },
  );
  return [
    ratioRow("`/roll` outside a game, p50", ms, { ours: roll, baseline }, "bare bot", { most: 2 }),
    ratioRow("A stored `/attack` with no map, p50", ms, { ours: move, baseline }, "bare bot", { most: 12 }),
  ];
}
