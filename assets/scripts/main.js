// Starts the page once Dash has rendered its frame. Order matters: listeners run in this order.

import "./address.js";
import "./controls.js";
import "./jobs.js";
import "./stage.js";
import "./downloads.js";
import "./share.js";
import "./lesson.js";
import { appeared } from "./dom.js";
import { openAddress } from "./session.js";

await appeared("main");
openAddress("load");
