// @ts-check
/// <reference path="../globals.d.ts" />
// Starts a file that needs no server. It has the page's own parts, but for the session and the address bar.

import { startRail } from "../controls/rail.js";
import { Store } from "../core/store.js";
import { startDefinitions } from "../definitions.js";
import { make, one } from "../dom.js";
import { nodesOf } from "../layout.js";
import { startLessons } from "../lesson.js";
import { startMenus } from "../menus.js";
import { startPlots } from "../plots.js";
import { startPointer } from "../pointer.js";
import { startSections } from "../sections.js";
import { startSlides } from "../slide.js";
import { startStage } from "../stage.js";
import "../thumbnails.js";
import { startTimeline } from "../timeline.js";
import { openAddress, startAddress } from "./address.js";
import { startSession } from "./session.js";
import { inflated } from "./unpacking.js";

document.head.append(make("script", {}, await inflated(one("#packed-plotly"))));
one("main").after(...nodesOf(JSON.parse(one("#footer").textContent)));
const store = new Store();
const parts = [startSession, startAddress, startMenus, startRail, startStage, startPlots, startPointer];
for (const start of [...parts, startLessons, startDefinitions, startTimeline, startSections]) start(store);
startSlides(store);
openAddress(store, "load");
