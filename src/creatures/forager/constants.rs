//! The forager's constants.

use crate::Span;

crate::constants! {
    pub struct ForagerConstants {
        /// How fast it walks.
        speed: f32 = 90.0, 0.0..=5000.0, PixelsPerSecond;
        /// How far from their edge it sees food, its nest and enemies.
        sight: f32 = 25.0, 0.0..=1000.0, Pixels;
        /// How near the edge of a pile or an enemy it must be to take or bite.
        reach: f32 = 4.0, 0.0..=100.0, Pixels;
        /// The scent that it lays each tick.
        deposit: f32 = 1.0, 0.0..=100.0, Scent;
        /// How far ahead it smells.
        feeler_length: f32 = 20.0, 0.0..=200.0, Pixels;
        /// How far to the left and right it smells.
        feeler_angle: f32 = 35.0, 0.0..=180.0, Degrees;
        /// Scent much fainter than this hardly turns it.
        faint: f32 = 0.02, 0.001..=100.0, Scent;
        /// The most that scent turns it in one tick.
        scent_turn: f32 = 12.0, 0.0..=180.0, Degrees;
        /// The most that it turns at random in one tick.
        random_turn: f32 = 12.0, 0.0..=180.0, Degrees;
        /// The most that it turns towards its nest in one tick, on its way home. 0 means that it has no bearing.
        bearing_turn: f32 = 6.0, 0.0..=180.0, Degrees;
        /// How long it stays out without finding food before it goes home.
        stamina: f32 = 45.0, 0.0..=100_000.0, Seconds;
        /// How long it keeps to a trail home, or to a target, before it gives that up.
        patience: f32 = 30.0, 0.0..=100_000.0, Seconds;
        /// How long it heeds no scent once it is lost.
        stray: f32 = 5.0, 0.0..=600.0, Seconds;
        /// How long it rests in the nest.
        rest: f32 = 0.3, 0.0..=600.0, Seconds;
        /// Whether it eats, starves and ages.
        economy: bool = true;
        /// How long after a meal it wants another.
        appetite: f32 = 40.0, 0.0..=100_000.0, Seconds;
        /// What one meal takes from the store.
        meal: u32 = 1, 0..=1000, Loads;
        /// How long it lives without a meal.
        starve: f32 = 180.0, 0.0..=100_000.0, Seconds;
        /// How long it lives if fed. Each ant has its own place in the span.
        lifespan: Span = [200.0, 400.0], 0.0..=1_000_000.0, Seconds;
        /// How far beyond its nest's edge it attacks any enemy that it meets.
        guard: f32 = 60.0, 0.0..=5000.0, Pixels;
        /// How often it attacks a rival that it meets elsewhere.
        quarrel_rate: f32 = 0.02, 0.0..=30.0, PerSecond;
        /// How often it bites when near enough.
        bite_rate: f32 = 2.0, 0.0..=30.0, PerSecond;
        /// What one bite takes.
        bite: u32 = 1, 0..=1000, Health;
        /// The strength of an alarm at its middle.
        alarm: f32 = 4.0, 0.0..=1000.0, Scent;
        /// How far an alarm spreads.
        alarm_radius: f32 = 130.0, 0.0..=500.0, Pixels;
        /// How often it renews the alarm while it fights.
        alarm_rate: f32 = 1.0, 0.0..=30.0, PerSecond;
        /// The least alarm that it answers.
        heed: f32 = 1.0, 0.0..=1000.0, Scent;
        /// How long it follows an alarm without meeting an enemy. It then heeds none for its `patience`.
        rally: f32 = 4.0, 0.0..=100_000.0, Seconds;
        /// The health it is born with.
        health: u32 = 6, 1..=10_000, Health, at_birth;
    }
}
