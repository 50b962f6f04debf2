// Compiled, and never run. Each line that is marked must be refused.
import type { Call, Response } from "../../src/interaction/call.ts";
import { readPage } from "../../src/interaction/listings.ts";
import { inPublic, type PublicReply } from "../../src/interaction/sharing.ts";
import type { Announcement } from "../../src/records/journal.ts";
import { publicView } from "../../src/records/seats.ts";
import { announce } from "../../src/views/turn/announcement.ts";
import { storyIn } from "../../src/views/turn/card-story.ts";
import { pingFor } from "../../src/views/turn/ping.ts";

export async function answers(call: Call, announcement: Announcement): Promise<(Response | null)[]> {
  const [whole, own] = [await call.tables.read(call.caller), await call.tables.readSeen(call.caller)];
  const open = publicView(whole);
  const page = await readPage(call, "team");
  const story = storyIn(open, announcement);
  // @ts-expect-error A reply cannot be made public after it has been written.
  const shared: PublicReply = page;
  return [
    announce(open, 1, announcement, story),
    pingFor(open, [], false, []),
    await inPublic(call, (call) => readPage(call, "team")),
    shared,
    // @ts-expect-error Nor does it have a switch for that.
    { ...page, private: false },
    // @ts-expect-error An announcement is not made from what one person sees.
    announce(own, 1, announcement, story),
    // @ts-expect-error Nor from the whole game.
    announce(whole, 1, announcement, story),
    // @ts-expect-error And nor is a ping.
    pingFor(own, [], false, []),
  ];
}
