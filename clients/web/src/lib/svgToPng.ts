/** Turns an SVG in the page into a PNG file. An SVG that is drawn as an image can reach no style sheet and no file. */

const STYLES = [
  ...[
    "display",
    "opacity",
    "mix-blend-mode",
    "clip-path",
    "paint-order",
    "vector-effect",
    "stop-color",
    "stop-opacity",
  ],
  ...["fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"],
  ...["stroke-linecap", "stroke-linejoin", "font-family", "font-size", "font-style", "font-weight", "text-anchor"],
];
/** Characters that XML cannot hold, and that somebody may have typed into a name. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** Safari reports an SVG as loaded before the pictures inside it are. */
const INNER_PICTURES_MS = 150;

export interface Png {
  file: Blob;
  /** A `data:` address, which the page's security policy lets an `<img>` show. */
  address: string;
}

export async function pngOf(svg: SVGSVGElement, scale: number): Promise<Png> {
  const copy = styledCopy(svg);
  const pictures = [...copy.querySelectorAll("image[href]")];
  await Promise.all(pictures.map(embed));
  const text = new XMLSerializer().serializeToString(copy).replace(NOT_XML, "\ufffd");
  const image = new Image();
  const address = await dataAddress(new Blob([text], { type: "image/svg+xml" }));
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: address }));

  const { width, height } = svg.viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const paint = () => canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  paint();
  if (pictures.length > 0) await new Promise((later) => setTimeout(later, INNER_PICTURES_MS)).then(paint);
  const file = await new Promise<Blob | null>((made) => canvas.toBlob(made));
  if (!file) throw new Error("The picture is too large for this browser.");
  return { file, address: await dataAddress(file) };
}

function styledCopy(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((element, place) => {
    const computed = getComputedStyle(element);
    for (const name of STYLES) {
      // Some browsers put the page's address before a reference to a pattern.
      copies[place]?.style.setProperty(name, computed.getPropertyValue(name).replace(/url\(("?)[^#]*#/, "url($1#"));
    }
  });
  return copy;
}

async function embed(picture: Element): Promise<void> {
  const address = picture.getAttribute("href") ?? "";
  if (address.startsWith("data:")) return;
  const response = await fetch(address);
  if (response.ok) picture.setAttribute("href", await dataAddress(await response.blob()));
  else picture.remove();
}

function dataAddress(file: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((read, onerror) => {
    Object.assign(reader, { onload: () => read(String(reader.result)), onerror }).readAsDataURL(file);
  });
}
