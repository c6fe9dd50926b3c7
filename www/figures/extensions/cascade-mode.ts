/** What the workbench loads once it shows a cycle. */

import "./cascade-player.ts";
import "./cycle-readout.ts";
