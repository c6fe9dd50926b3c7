// Loads the contestants into the page.

/**
 * The URL of a file in one of the peers' packages.
 * @param {string} path
 * @returns {string}
 */
export const peerUrl = (path) => new URL(`node_modules/${path}`, import.meta.url).href;

/**
 * Runs a peer's browser build as a classic script.
 * @param {string} path
 * @returns {Promise<unknown>}
 */
export function loadPeer(path) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`Cannot load ${path}`));
    document.head.append(
      Object.assign(document.createElement("script"), { src: peerUrl(path), onload, onerror }),
    );
  });
}

/**
 * The built API, ready to use.
 * @returns {Promise<any>}
 */
export async function loadLab() {
  const api = await import("../../dist/bp.js");
  await api.init();
  return api;
}
