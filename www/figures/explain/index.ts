/** What the read-out loads once there is something to explain. */

import "./diagnosis.ts";
import "./explanation.ts";
import "./slow-motion.ts";
