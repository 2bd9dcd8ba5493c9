//! antnest inside a loop of your own: a plain ggez game that owns a `World`, advances it and draws it.
//!
//! `cargo run --release --example own_loop`. A left click drops a leaf, and a right click hurts the spiders near it.

use antnest::{Action, Entity, Placement, Scenario, Vec2, World, vec2};
use ggez::conf::{WindowMode, WindowSetup};
use ggez::event::{self, EventHandler};
use ggez::graphics::{Canvas, Color, DrawMode, DrawParam, Mesh, MeshBuilder, Text};
use ggez::input::mouse::MouseButton;
use ggez::{Context, ContextBuilder, GameError, GameResult};

const GRASS: Color = Color::new(0.93, 0.96, 0.88, 1.0);
const NEST: Color = Color::new(0.78, 0.9, 0.7, 1.0);
const LEAF: Color = Color::new(0.2, 0.6, 0.15, 1.0);
const SPIDER: Color = Color::new(0.45, 0.15, 0.55, 1.0);

struct Game {
    world: World,
}

impl EventHandler for Game {
    fn update(&mut self, context: &mut Context) -> GameResult {
        self.world.advance(context.time.delta());
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let mut shapes = MeshBuilder::new();
        for nest in self.world.nests() {
            shapes.circle(DrawMode::fill(), nest.centre.to_array(), nest.radius, 0.2, NEST)?;
        }
        for wall in self.world.walls() {
            shapes.line(&[wall.from.to_array(), wall.to.to_array()], wall.thickness, Color::BLACK)?;
        }
        for entity in self.world.entities() {
            self.draw_entity(entity, &mut shapes)?;
        }

        let mut canvas = Canvas::from_frame(context, GRASS);
        canvas.draw(&Mesh::from_data(context, shapes.build()), DrawParam::new());
        let delivered = self.world.figure("leaf.delivered").map_err(failed)?;
        let caption = Text::new(format!("{delivered} leaves in {:.0} s", self.world.tick().seconds()));
        canvas.draw(&caption, DrawParam::new().dest([10.0, 10.0]).color(Color::BLACK));
        canvas.finish(context)
    }

    fn mouse_button_down_event(&mut self, _: &mut Context, button: MouseButton, x: f32, y: f32) -> GameResult {
        let point = vec2(x, y);
        let action = match (button, self.world.get_close_entity("spider", point, 40.0)) {
            (MouseButton::Left, _) => Action::add(Placement::of("leaf").at(point)),
            (_, Some(spider)) => Action::hurt(spider.id(), 10, point),
            (_, None) => return Ok(()),
        };
        self.world.apply(&action).map_err(failed)
    }
}

impl Game {
    fn draw_entity(&self, entity: &Entity, shapes: &mut MeshBuilder) -> GameResult {
        let at = entity.location_at(self.world.blend());
        let mut disc = |ahead: f32, radius: f32, colour: Color| {
            let centre: Vec2 = at + entity.facing() * ahead;
            shapes.circle(DrawMode::fill(), centre.to_array(), radius, 0.2, colour).map(drop)
        };
        match self.world.species_of(entity) {
            "leaf" => disc(0.0, 4.0, LEAF)?,
            "spider" => disc(0.0, 5.0 + entity.health() as f32 / 4.0, SPIDER)?,
            _ => {
                let colour = if entity.brain().state() == "hunting" { Color::RED } else { Color::BLACK };
                disc(-4.0, 3.5, colour)?;
                disc(2.0, 2.5, colour)?;
            }
        }
        match self.world.load_of(entity) {
            Some("leaf") => disc(8.0, 4.0, LEAF),
            Some(_) => disc(9.0, 5.0, SPIDER),
            None => Ok(()),
        }
    }
}

fn failed(error: antnest::Error) -> GameError {
    GameError::CustomError(error.to_string())
}

fn main() -> GameResult {
    let world = Scenario::builtin("classic").and_then(|classic| classic.build(1)).map_err(failed)?;
    let (context, events) = ContextBuilder::new("own_loop", "antnest")
        .window_setup(WindowSetup::default().title("Ants in a loop of your own"))
        .window_mode(WindowMode::default().dimensions(640.0, 480.0))
        .with_conf_file(false)
        .build()?;
    event::run(context, events, Game { world })
}
