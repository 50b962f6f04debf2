import { z } from "zod";

/** Standing answers, so that nobody waits a day for a choice that is always the same. */
export const ORDERS = {
  react: ["ask", "never", "fire", "watch"],
  saves: ["roll", "ask"],
  luck: ["ask", "always", "never"],
  initiative: ["ask", "first", "last"],
} as const;

export const ordersSchema = z.object({
  react: z.enum(ORDERS.react).optional(),
  saves: z.enum(ORDERS.saves).optional(),
  luck: z.enum(ORDERS.luck).optional(),
  initiative: z.enum(ORDERS.initiative).optional(),
});
export type Orders = z.infer<typeof ordersSchema>;
export type FullOrders = { [Topic in keyof typeof ORDERS]: (typeof ORDERS)[Topic][number] };

export const PLAYERS_ORDERS: FullOrders = { react: "ask", saves: "roll", luck: "ask", initiative: "ask" };

/** The GM is the busiest person at the table, so the cast asks nothing unless told to. */
export const CAST_ORDERS: FullOrders = { react: "never", saves: "roll", luck: "never", initiative: "ask" };
