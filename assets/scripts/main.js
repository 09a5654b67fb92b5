// @ts-check
/// <reference path="./globals.d.ts" />
// Builds the frame from the layout in the document, and starts each part of the page.

import { startRail } from "./controls/rail.js";
import { openAddress, startAddress } from "./core/address.js";
import { startSession } from "./core/session.js";
import { Store } from "./core/store.js";
import { startDefinitions } from "./definitions.js";
import { one } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startAdding } from "./drafts/adding.js";
import { startInherited } from "./inherited.js";
import { nodesOf } from "./layout.js";
import { startLessons } from "./lesson.js";
import { startMenus } from "./menus.js";
import { startPlots } from "./plots.js";
import { startPointer } from "./pointer.js";
import { startSections } from "./sections.js";
import { startSharing } from "./share.js";
import { startSlides } from "./slide.js";
import { startStage } from "./stage.js";
import "./thumbnails.js";
import { startTimeline } from "./timeline.js";

one("#layout").replaceWith(...nodesOf(JSON.parse(one("#layout").textContent)));
const store = new Store();
const parts = [startSession, startAddress, startMenus, startInherited, startRail, startStage, startPlots, startPointer];
for (const start of [...parts, startDownloads, startSharing, startLessons, startDefinitions]) start(store);
startSections(store);
startSlides(store);
startAdding(store);
startTimeline(store);
openAddress(store, "load");
