import { t } from "../components/types/t.js";
import { defineMessages } from "./messages.js";

/** What Guff's own page and its server speak. */
export const CHAT_MESSAGES = defineMessages({ chat: t.string() });
