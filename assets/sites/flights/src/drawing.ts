import { h } from "./dom";

export const COLOURS = {
  brand: "#1668dc",
  accent: "#e8590c",
  ink: "#17233d",
  muted: "#667389",
  faint: "#c3cad6",
  line: "#dde4ee",
  tile: "#e8f0fb",
  control: "#bcd7fb",
  paper: "#fff",
};

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A canvas that is painted in CSS pixels, stays sharp at any zoom, and has clickable boxes. */
export class Drawing {
  readonly canvas = h("canvas", "");
  private readonly pen: CanvasRenderingContext2D;
  private readonly typeface = getComputedStyle(document.body).fontFamily;
  private spots: { box: Box; act: () => void }[] = [];

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly paint: (drawing: Drawing) => void,
  ) {
    const pen = this.canvas.getContext("2d");
    if (!pen) throw new Error("This browser cannot draw on a canvas");
    this.pen = pen;
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.canvas.addEventListener("click", (event) => this.actionAt(event)?.());
    this.canvas.addEventListener("mousemove", (event) => {
      this.canvas.style.cursor = this.actionAt(event) ? "pointer" : "";
    });
    this.followScale();
  }

  repaint(): void {
    const { canvas, pen, width, height } = this;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(canvas.width / width, canvas.height / height);
    this.spots = [];
    this.paint(this);
  }

  fill({ x, y, width, height }: Box, colour: string, radii: number | number[] = 0): void {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, radii);
    this.pen.fill();
  }

  /** Strokes an SVG path whose origin is at x, y. */
  stroke(path: string, x: number, y: number, colour: string): void {
    this.pen.save();
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: 2, lineCap: "round", lineJoin: "round" });
    this.pen.translate(x, y);
    this.pen.stroke(new Path2D(path));
    this.pen.restore();
  }

  /** Centres text on x, y. `font` is a weight and a size, such as "700 14px". */
  write(text: string, x: number, y: number, colour: string, font: string): void {
    this.pen.font = `${font} ${this.typeface}`;
    Object.assign(this.pen, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    this.pen.fillText(text, x, y);
  }

  onClick(box: Box, act: () => void): void {
    this.spots.push({ box, act });
  }

  private actionAt({ offsetX: x, offsetY: y }: MouseEvent): (() => void) | undefined {
    return this.spots.find(({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
      ?.act;
  }

  private followScale(): void {
    this.repaint();
    const repaint = (): void => {
      if (this.canvas.isConnected) this.followScale();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", repaint, { once: true });
  }
}
