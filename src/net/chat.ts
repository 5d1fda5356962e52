import { t } from "../components/types/t.js";
import { defineMessages } from "./messages.js";

/** What `guff serve` speaks when it serves Guff's own page. */
export const CHAT_MESSAGES = defineMessages({ chat: t.string() });
