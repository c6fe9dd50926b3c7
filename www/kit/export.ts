import { palette } from "./theme.ts";

const PADDING = 12;
const SKIPPED = "button, input, select, style, .unseen, [data-no-export]";
const STYLES = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
  stroke-linejoin opacity paint-order font-family font-size font-style font-weight text-anchor dominant-baseline
  stop-color display visibility shape-rendering image-rendering vector-effect`.split(/\s+/);

function create(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** A copy that looks the same without the page's style sheets. */
function selfContained(original: Element): Element {
  const copy = create(original.localName, {});
  for (const { name, value } of original.attributes) {
    if (!/^(class|style|role|tabindex|aria-.*)$/.test(name)) copy.setAttribute(name, value);
  }
  const style = getComputedStyle(original);
  for (const name of STYLES) copy.setAttribute(name, style.getPropertyValue(name));
  for (const child of original.childNodes) {
    if (child instanceof Text) copy.append(child.data);
    else if (child instanceof Element && !child.matches(SKIPPED)) copy.append(selfContained(child));
  }
  return copy;
}

function place({ x, y, width, height }: DOMRect): Record<string, number> {
  return { x, y, width, height };
}

function traceText(node: Text, parent: Element): Element[] {
  const range = new Range();
  range.selectNode(node);
  const [box] = range.getClientRects();
  if (!box || !node.data.trim()) return [];
  const { color, fontFamily, fontSize, fontStyle, fontWeight } = getComputedStyle(parent);
  const font = {
    "font-family": fontFamily,
    "font-size": fontSize,
    "font-style": fontStyle,
    "font-weight": fontWeight,
  };
  const where = {
    x: box.x,
    y: box.y + box.height / 2,
    "dominant-baseline": "central",
    "xml:space": "preserve",
  };
  return [create("text", { ...where, ...font, fill: color }, node.data.replace(/\s+/g, " ").trimStart())];
}

/** The SVG, canvases and short labels under an element, through shadow roots and slots, in screen coordinates. */
function trace(element: Element): Element[] {
  const style = getComputedStyle(element);
  if (element.matches(SKIPPED) || style.display === "none") return [];
  const box = element.getBoundingClientRect();
  if (element instanceof HTMLCanvasElement) {
    const look = {
      opacity: style.opacity,
      "image-rendering": style.imageRendering,
      preserveAspectRatio: "none",
    };
    return [create("image", { ...place(box), ...look, href: element.toDataURL() })];
  }
  if (element instanceof SVGSVGElement) {
    const copy = selfContained(element);
    for (const [name, value] of Object.entries(place(box))) copy.setAttribute(name, String(value));
    copy.setAttribute("overflow", style.overflow);
    return [copy];
  }
  const children =
    element instanceof HTMLSlotElement
      ? element.assignedNodes({ flatten: true })
      : [...(element.shadowRoot ?? element).childNodes];
  const filled = style.backgroundColor !== "rgba(0, 0, 0, 0)";
  return [
    ...(filled ? [create("rect", { ...place(box), fill: style.backgroundColor })] : []),
    ...children.flatMap((child) => {
      if (child instanceof Text) return traceText(child, element);
      return child instanceof Element ? trace(child) : [];
    }),
  ];
}

/** What an element shows, as a standalone SVG document. */
export function toSvg(element: Element, title: string): string {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x - PADDING, box.y - PADDING];
  const [width, height] = [Math.ceil(box.width) + 2 * PADDING, Math.ceil(box.height) + 2 * PADDING];
  const root = create("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  root.append(
    create("title", {}, title),
    create("rect", { x, y, width, height, fill: palette.value.surface }),
  );
  root.append(...trace(element));
  return new XMLSerializer().serializeToString(root);
}

/** An SVG document as a PNG, at three times its size so that it stays sharp on a slide. */
export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
