// For the views that train networks: thumbnails, and playing through the epochs.

import "./thumbnails.js";
import "./timeline.js";
