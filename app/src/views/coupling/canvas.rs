//! The picture, and what the pointer and the keyboard do in it.
//!
//! The picture has two layers. The lower one holds everything, and is only ever moved or dimmed,
//! which the browser's compositor does. The upper one holds the few parts that are highlighted. So
//! the cost of a hover or a pan does not grow with the graph.

use leptos::prelude::*;
use pathlore_core::cochange::Shape;
use pathlore_core::drawing::{Drawing, Focus};
use pathlore_core::t;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::camera::{Camera, Point, Viewport};
use super::scene::Scene;
use crate::ui::controls::icon_button;
use crate::ui::icon::Icon;

/// The factor by which a button or a key zooms in.
const ZOOM_STEP: f64 = 1.3;

/// How many pixels an arrow key moves the picture.
const PAN_STEP: f64 = 48.0;

/// A press that moves less than this many pixels is a click.
const DRAG_THRESHOLD: f64 = 4.0;

/// One wheel event counts as at most this many pixels, since a mouse's notch reports far more than
/// a touchpad does.
const MAX_WHEEL_DELTA: f64 = 30.0;

/// The zoom is exponential in the wheel's movement, with this rate for each pixel.
const WHEEL_ZOOM_RATE: f64 = 0.01;

#[component]
pub(super) fn Canvas(scene: Scene) -> impl IntoView {
    let viewport = Viewport::new(scene);
    let input = Input {
        scene,
        viewport,
        press: StoredValue::new(None),
        has_dragged: StoredValue::new(false),
    };
    let needed_height = move || format!("{}px", scene.drawing.read().needed_height as i64);

    view! {
        <div
            class="canvas"
            class:moved=move || viewport.is_moved()
            style:min-height=needed_height
            node_ref=viewport.frame
            tabindex="0"
            role="group"
            aria-label=t!("canvas-label")
            on:pointerdown=move |event| input.on_pointer_down(&event)
            on:pointermove=move |event| input.on_pointer_move(&event)
            on:pointerleave=move |_| scene.hover(None)
            on:wheel=move |event| input.on_wheel(&event)
            on:keydown=move |event| input.on_key(&event)
            on:dblclick=move |event| input.on_double_click(&event)
            on:click=move |event| input.on_click(&event)
        >
            <Layers scene camera=viewport.camera />
        </div>
        <div class="under-picture">
            {move || legend(&scene.drawing.read())}
            {icon_button(Icon::Plus, t!("zoom-in"), move || viewport.zoom(ZOOM_STEP))}
            {icon_button(Icon::Minus, t!("zoom-out"), move || viewport.zoom(1.0 / ZOOM_STEP))}
            {icon_button(Icon::Fit, t!("zoom-fit"), move || viewport.fit())}
        </div>
    }
}

#[component]
fn Layers(scene: Scene, camera: Memo<Camera>) -> impl IntoView {
    // With a memo of its own for the scale, a pan leaves the size alone.
    let scale = Memo::new(move |_| camera.get().scale);
    let scaled = move |side: fn(&Drawing) -> f64| {
        move || format!("{}px", (side(&scene.drawing.read()) * scale.get()) as i64)
    };
    let width = scaled(|drawing| drawing.width);
    let height = scaled(|drawing| drawing.height);
    let translation = move || {
        let Camera { x, y, .. } = camera.get();
        format!("translate({}px, {}px)", x as i64, y as i64)
    };
    let view_box = move || {
        let drawing = scene.drawing.read();
        format!("0 0 {} {}", drawing.width as i64, drawing.height as i64)
    };

    let whole = move || scene.drawing.read().markup();
    let highlight = Memo::new(move |_| {
        let highlighted = scene.highlighted();
        scene.drawing.read().highlight(&highlighted)
    });
    let is_dimmed = move || !highlight.read().is_empty();

    view! {
        <div
            class="stage"
            style:width=width
            style:height=height
            style:transform=translation
        >
            <svg class="whole" class:dimmed=is_dimmed viewBox=view_box inner_html=whole></svg>
            <svg class="focus" aria-hidden="true" viewBox=view_box inner_html=highlight></svg>
        </div>
    }
}

fn legend(drawing: &Drawing) -> AnyView {
    let mut entries = Vec::new();
    for (symbol, meaning) in drawing.legend() {
        let class = format!("key-{symbol}");
        entries.push(view! { <li><i class=class></i> {meaning}</li> }.into_any());
    }
    view! { <ul class="legend" aria-label=t!("legend")>{entries}</ul> }.into_any()
}

/// Handles the canvas's events.
#[derive(Clone, Copy)]
struct Input {
    scene: Scene,
    viewport: Viewport,
    /// The latest press of the pointer.
    press: StoredValue<Option<Press>>,
    /// Whether that press has become a drag, and so must not count as a click.
    has_dragged: StoredValue<bool>,
}

/// Where the pointer and the camera were when the pointer was pressed.
#[derive(Clone, Copy)]
struct Press {
    pointer: Point,
    camera: Camera,
}

impl Input {
    fn on_pointer_down(self, event: &PointerEvent) {
        self.press.set_value(Some(Press {
            pointer: Point::of_pointer(event),
            camera: self.viewport.camera.get_untracked(),
        }));
        self.has_dragged.set_value(false);
    }

    fn on_pointer_move(self, event: &PointerEvent) {
        let is_main_button_held = event.buttons() == 1;
        match self.press.get_value() {
            Some(press) if is_main_button_held => self.drag(press, event),
            _ => self.scene.hover(target_of(event)),
        }
    }

    fn drag(self, press: Press, event: &PointerEvent) {
        let pointer = Point::of_pointer(event);
        let right = pointer.x - press.pointer.x;
        let down = pointer.y - press.pointer.y;
        if !self.has_dragged.get_value() && right.hypot(down) < DRAG_THRESHOLD {
            return;
        }

        self.has_dragged.set_value(true);
        // Capturing the pointer lets the drag continue outside the frame.
        if let Some(frame) = self.viewport.frame.get_untracked() {
            let _ = frame.set_pointer_capture(event.pointer_id());
        }
        self.viewport.move_to(press.camera.moved(right, down));
    }

    fn on_click(self, event: &Event) {
        if !self.has_dragged.get_value() {
            self.scene.select(target_of(event));
        }
    }

    /// Shows a file's neighbourhood, or opens a folder.
    fn on_double_click(self, event: &Event) {
        let Some(Focus::Node(index)) = target_of(event) else {
            return;
        };
        let graph = self.scene.graph.get_untracked();
        let node = &graph.nodes[index];
        if node.shape == Shape::File || graph.centre.is_some() {
            self.scene.settings.centre_on(node.path.clone());
        } else {
            self.scene.settings.set_open(&graph.open, &node.path, true);
        }
    }

    fn on_wheel(self, event: &WheelEvent) {
        // A plain wheel scrolls the page. A pinch arrives as a wheel event with Ctrl held.
        if !event.ctrl_key() && !event.meta_key() {
            return;
        }
        let Some(frame) = self.viewport.frame.get_untracked() else {
            return;
        };
        event.prevent_default();

        let pointer = Point::of_pointer(event);
        let bounds = frame.get_bounding_client_rect();
        let anchor = Point {
            x: pointer.x - bounds.left(),
            y: pointer.y - bounds.top(),
        };
        let delta = event.delta_y().clamp(-MAX_WHEEL_DELTA, MAX_WHEEL_DELTA);
        self.viewport
            .zoom_around(anchor, (-delta * WHEEL_ZOOM_RATE).exp());
    }

    fn on_key(self, event: &KeyboardEvent) {
        let Self {
            scene, viewport, ..
        } = self;
        match event.key().as_str() {
            "Enter" | " " => scene.select(target_of(event)),
            "Escape" => scene.select(None),
            "+" | "=" => viewport.zoom(ZOOM_STEP),
            "-" => viewport.zoom(1.0 / ZOOM_STEP),
            "ArrowLeft" => viewport.pan(PAN_STEP, 0.0),
            "ArrowRight" => viewport.pan(-PAN_STEP, 0.0),
            "ArrowUp" => viewport.pan(0.0, PAN_STEP),
            "ArrowDown" => viewport.pan(0.0, -PAN_STEP),
            _ => return,
        }
        event.prevent_default();
    }
}

/// The node or link on which an event happened. The drawing marks each with its index in the graph.
fn target_of(event: &Event) -> Option<Focus> {
    let element: Element = event.target()?.dyn_into().ok()?;
    let part = element.closest("[data-node], [data-link]").ok()??;
    let index_in = |attribute| part.get_attribute(attribute)?.parse().ok();
    match index_in("data-node") {
        Some(index) => Some(Focus::Node(index)),
        None => index_in("data-link").map(Focus::Link),
    }
}
