//! Putting one frame on the screen: the scene through ggez, then the panels through egui on ggez's own device.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Instant;

use ggez::Context;
use ggez::graphics::{
    BlendMode, Canvas, ClampMode, Color, DrawParam, Image, ImageFormat, Mesh, MeshData, Rect, Sampler, Vertex,
};
use ggez::winit::event::WindowEvent;
use image::RgbaImage;

use super::dialog::Dialog;
use super::fonts::Fonts;
use super::surface::{LARGEST, Surface, failed};
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::workbench::scene::{Blend, Scene, Texture};
use crate::workbench::theme::{self, USUAL_SIZE};
use crate::workbench::{HostState, Workbench};

/// egui takes a few passes to settle its layout, so these come before the first frame.
const SETTLING_PASSES: u32 = 3;

pub(super) struct Gpu {
    surface: Surface,
    egui: egui::Context,
    fonts: Fonts,
    /// The window's input. There is none for `--screenshot`, or once the event loop has ended.
    input: Option<egui_winit::State>,
    /// What `--screenshot` is drawn on, so that its size depends on no screen.
    still: Option<Image>,
    renderer: egui_wgpu::Renderer,
    /// The art, uploaded when first used.
    textures: HashMap<Texture, Image>,
    /// The catalogue that `textures` were made from.
    catalogue: Weak<Catalogue>,
    /// When the picture will be out of date, as input has come or egui has asked for a frame.
    stale_from: Option<Instant>,
}

impl Gpu {
    pub fn new(context: &Context, is_still: bool) -> Self {
        let egui = egui::Context::default();
        let window = context.gfx.window();
        theme::apply(&egui);
        let scale = Some(window.scale_factor() as f32);
        let largest = Some(LARGEST as usize);
        let input = (!is_still)
            .then(|| egui_winit::State::new(egui.clone(), egui::ViewportId::ROOT, window, scale, None, largest));
        let still =
            is_still.then(|| Image::new_canvas_image(&context.gfx, USUAL_SIZE.x as u32, USUAL_SIZE.y as u32, 1));
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = egui_wgpu::Renderer::new(&context.gfx.wgpu().device, context.gfx.surface_format(), options);
        Self {
            surface: Surface::new(context),
            fonts: Fonts::new(),
            egui,
            input,
            still,
            renderer,
            textures: HashMap::new(),
            catalogue: Weak::new(),
            stale_from: Some(Instant::now()),
        }
    }

    /// All input goes through egui, so a click on a panel can't reach the world.
    pub fn hear(&mut self, context: &Context, event: &WindowEvent) {
        if matches!(event, WindowEvent::Resized(_)) {
            self.surface.resized(context);
        }
        if self.input.as_mut().is_some_and(|input| input.on_window_event(context.gfx.window(), event).repaint) {
            self.stale_from = Some(Instant::now());
        }
    }

    pub fn is_stale(&self) -> bool {
        self.stale_from.is_some_and(|time| time <= Instant::now())
    }

    pub fn stop_listening(&mut self) {
        self.input = None;
    }

    /// Fails if the graphics card has reported a fault.
    pub fn check(&self) -> Result<()> {
        self.surface.check()
    }

    /// Whether the window has a size that can be drawn.
    pub fn is_ready(&self, context: &Context) -> bool {
        Surface::has_usable_size(context)
    }

    /// Handles the input, and draws a frame if the window can take one. Returns whether it drew.
    pub fn draw(
        &mut self,
        context: &mut Context,
        bench: &mut Workbench,
        dialog: &mut Dialog,
        is_recording: bool,
    ) -> Result<bool> {
        let mut output = self.lay_out(context, bench, dialog, is_recording);
        while self.egui.cumulative_pass_nr() <= SETTLING_PASSES.into() {
            output.append(self.lay_out(context, bench, dialog, is_recording));
        }
        let wgpu = context.gfx.wgpu();
        let textures = std::mem::take(&mut output.textures_delta);
        for (id, delta) in &textures.set {
            self.renderer.update_texture(&wgpu.device, &wgpu.queue, *id, delta);
        }
        let has_begun = self.surface.begin_frame(context)?;
        if has_begun {
            let delay = output.viewport_output.get(&egui::ViewportId::ROOT).map(|it| it.repaint_delay);
            self.stale_from = delay.and_then(|delay| Instant::now().checked_add(delay));
            self.draw_scene(context, &bench.scene, output.pixels_per_point)?;
            self.draw_panels(context, output);
            self.surface.end_frame(context)?;
        }
        for id in &textures.free {
            self.renderer.free_texture(id);
        }
        Ok(has_begun)
    }

    fn lay_out(
        &mut self,
        context: &Context,
        bench: &mut Workbench,
        dialog: &mut Dialog,
        is_recording: bool,
    ) -> egui::FullOutput {
        let window = context.gfx.window();
        let mut input = self.input.as_mut().map(|input| input.take_egui_input(window)).unwrap_or(egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, USUAL_SIZE)),
            ..Default::default()
        });
        bench.take_input(&mut input);
        let mut output = self.egui.run_ui(input, |ui| {
            dialog.show(ui.ctx(), bench);
            bench.show(ui, HostState { has_a_dialog: dialog.is_open(), is_recording });
        });
        if let Some(input) = &mut self.input {
            input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        }
        self.fonts.cover(&self.egui, &output.shapes);
        output
    }

    fn target(&self, context: &Context) -> Image {
        self.still.as_ref().unwrap_or(context.gfx.frame()).clone()
    }

    fn draw_scene(&mut self, context: &mut Context, scene: &Scene, pixels_per_point: f32) -> Result<()> {
        let catalogue = Arc::downgrade(&scene.catalogue);
        if !self.catalogue.ptr_eq(&catalogue) {
            self.catalogue = catalogue;
            self.textures.retain(|texture, _| !texture.is_of_a_species());
        }
        let [red, green, blue, _] = theme::BACKDROP.to_array();
        let target = self.target(context);
        let width = target.width() as f32;
        let height = target.height() as f32;
        let mut canvas = Canvas::from_image(&context.gfx, target, Color::from_rgb(red, green, blue));
        canvas.set_screen_coordinates(Rect::new(0.0, 0.0, width / pixels_per_point, height / pixels_per_point));
        let format =
            if context.gfx.surface_format().is_srgb() { ImageFormat::Rgba8UnormSrgb } else { ImageFormat::Rgba8Unorm };
        for layer in scene.layers.iter().filter(|layer| !layer.indices.is_empty()) {
            let upload = |picture: &RgbaImage| {
                Image::from_pixels(&context.gfx, picture, format, picture.width(), picture.height())
            };
            let image = match &layer.picture {
                Some(picture) => upload(picture),
                None => self
                    .textures
                    .entry(layer.texture)
                    .or_insert_with(|| upload(&scene.art.picture(layer.texture)))
                    .clone(),
            };
            let edge = if layer.texture.repeats() { ClampMode::Repeat } else { ClampMode::Clamp };
            canvas.set_sampler(Sampler { clamp_u: edge, clamp_v: edge, ..Sampler::linear_clamp() });
            canvas.set_blend_mode(match layer.blend {
                Blend::Over => BlendMode::ALPHA,
                Blend::Glow => BlendMode::ADD,
                Blend::Premultiplied => BlendMode::PREMULTIPLIED,
            });
            let vertices =
                layer.vertices.iter().map(|it| Vertex { position: it.at.into(), uv: it.uv.into(), color: it.light });
            let mesh = Mesh::from_data(
                &context.gfx,
                MeshData { vertices: &Vec::from_iter(vertices), indices: &layer.indices },
            );
            canvas.draw_textured_mesh(mesh, image, DrawParam::default());
        }
        canvas.finish(&mut context.gfx).map_err(failed)
    }

    fn draw_panels(&mut self, context: &mut Context, output: egui::FullOutput) {
        let device = context.gfx.wgpu().device.clone();
        let queue = context.gfx.wgpu().queue.clone();
        let frame = self.target(context);
        let pixels_per_point = output.pixels_per_point;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: [frame.width(), frame.height()], pixels_per_point };
        let jobs = self.egui.tessellate(output.shapes, pixels_per_point);
        if let Some(encoder) = context.gfx.commands() {
            self.renderer.update_buffers(&device, &queue, encoder, &jobs, &screen);
            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let target =
                wgpu::RenderPassColorAttachment { view: frame.wgpu(), depth_slice: None, resolve_target: None, ops };
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            self.renderer.render(&mut pass.forget_lifetime(), &jobs, &screen);
        }
    }

    /// The frame that was drawn last.
    pub fn picture(&self, context: &Context) -> Result<RgbaImage> {
        let frame = self.target(context);
        let mut pixels = frame.to_pixels(&context.gfx).map_err(failed)?;
        self.surface.check()?;
        let blue_first = frame.format().remove_srgb_suffix() == ImageFormat::Bgra8Unorm;
        for pixel in pixels.chunks_exact_mut(4) {
            if blue_first {
                pixel.swap(0, 2);
            }
            pixel[3] = u8::MAX;
        }
        let picture = RgbaImage::from_raw(frame.width(), frame.height(), pixels);
        picture.ok_or_else(|| {
            Error::failure("the screen's pixels are in a format that can't be read", "use your system's screenshot key")
        })
    }
}
