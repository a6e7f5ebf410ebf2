//! Panning and zooming: where the picture is within its frame, and how large it is drawn.

use leptos::html::Div;
use leptos::prelude::*;
use pathlore_core::drawing::{Drawing, Size};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{MouseEvent, ResizeObserver};

use super::scene::Scene;

const MIN_SCALE: f64 = 0.05;
const MAX_SCALE: f64 = 4.0;

/// A small picture is enlarged by at most this factor to fill the frame.
const MAX_FITTED_SCALE: f64 = 1.1;

/// A position in pixels.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// Where the pointer is in the browser's window.
    pub(super) fn of_pointer(event: &MouseEvent) -> Self {
        Self {
            x: f64::from(event.client_x()),
            y: f64::from(event.client_y()),
        }
    }
}

/// Where the picture's top left corner is in the frame, and how large the picture is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Camera {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Camera {
    /// Shows the whole drawing, in the middle of the frame.
    fn fitting(drawing: &Drawing, frame: Size) -> Self {
        let scale = (frame.width / drawing.width.max(1.0))
            .min(frame.height / drawing.height.max(1.0))
            .min(MAX_FITTED_SCALE);
        Self {
            x: (frame.width - drawing.width * scale) / 2.0,
            y: (frame.height - drawing.height * scale) / 2.0,
            scale,
        }
    }

    pub(super) fn moved(self, right: f64, down: f64) -> Self {
        Self {
            x: self.x + right,
            y: self.y + down,
            ..self
        }
    }

    /// Zooms so that whatever is at `anchor` in the frame stays there.
    fn zoomed(self, factor: f64, anchor: Point) -> Self {
        let scale = (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
        let growth = scale / self.scale;
        Self {
            x: anchor.x - (anchor.x - self.x) * growth,
            y: anchor.y - (anchor.y - self.y) * growth,
            scale,
        }
    }
}

/// The frame and its camera. The camera fits the picture to the frame until the user moves it.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub frame: NodeRef<Div>,
    pub camera: Memo<Camera>,
    frame_size: RwSignal<Size>,
    /// Where the user has moved the camera, if they have.
    manual_camera: RwSignal<Option<Camera>>,
}

impl Viewport {
    pub(super) fn new(scene: Scene) -> Self {
        let frame_size = scene.frame_size;
        let manual_camera = RwSignal::new(None);
        let camera = Memo::new(move |_| match manual_camera.get() {
            Some(camera) => camera,
            None => Camera::fitting(&scene.drawing.read(), frame_size.get()),
        });

        let viewport = Self {
            frame: NodeRef::new(),
            camera,
            frame_size,
            manual_camera,
        };
        viewport.follow_frame_size();
        viewport.fit_each_new_picture(scene);
        viewport
    }

    /// Measures the frame when it appears, and whenever its size changes.
    fn follow_frame_size(self) {
        // A new drawing can resize the frame, which an observer must not do within its own call.
        let measure_soon = move || request_animation_frame(move || self.measure_frame());
        let callback = Closure::<dyn Fn()>::new(measure_soon).into_js_value();
        let observer = StoredValue::new_local(ResizeObserver::new(callback.unchecked_ref()).ok());
        Effect::new(move || {
            if let (Some(frame), Some(observer)) = (self.frame.get(), observer.get_value()) {
                observer.observe(&frame);
                self.measure_frame();
            }
        });
        on_cleanup(move || {
            if let Some(Some(observer)) = observer.try_get_value() {
                observer.disconnect();
            }
        });
    }

    fn measure_frame(self) {
        let Some(Some(frame)) = self.frame.try_get_untracked() else {
            return;
        };
        let size = Size {
            width: f64::from(frame.client_width()),
            height: f64::from(frame.client_height()),
        };
        if size.width > 0.0 && size.height > 0.0 && size != self.frame_size.get_untracked() {
            self.frame_size.set(size);
        }
    }

    /// Whether the user has moved the camera, so that the picture no longer just fits.
    pub(super) fn is_moved(self) -> bool {
        self.manual_camera.read().is_some()
    }

    /// Resets the camera when the mode, the centre, the open folders or the size limit change. Other filters
    /// leave it where it is.
    fn fit_each_new_picture(self, scene: Scene) {
        let subject = Memo::new(move |_| {
            let query = scene.settings.effective_query()?;
            Some((
                scene.settings.mode.get(),
                query.around,
                query.open,
                query.limit,
            ))
        });
        // A memo follows its sources only once it has been read, so `track` would not be enough.
        Effect::new(move || subject.with(|_| self.fit()));
    }

    pub(super) fn fit(self) {
        self.manual_camera.set(None);
    }

    pub(super) fn move_to(self, camera: Camera) {
        self.manual_camera.set(Some(camera));
    }

    /// Moves the picture by so many pixels.
    pub(super) fn pan(self, right: f64, down: f64) {
        self.move_to(self.camera.get_untracked().moved(right, down));
    }

    /// Zooms around the middle of the frame.
    pub(super) fn zoom(self, factor: f64) {
        let Size { width, height } = self.frame_size.get_untracked();
        self.zoom_around(
            Point {
                x: width / 2.0,
                y: height / 2.0,
            },
            factor,
        );
    }

    /// Zooms around `anchor`, which counts from the frame's top left corner.
    pub(super) fn zoom_around(self, anchor: Point, factor: f64) {
        self.move_to(self.camera.get_untracked().zoomed(factor, anchor));
    }
}
