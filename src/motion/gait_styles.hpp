#pragma once

namespace rigwright::motion {

/// Lengths are shares of a leg's, and angles are degrees.
struct GaitStyle {
  float seconds = 1;
  /// The share of the cycle for which a foot is down, and how far it moves in that time.
  float duty = 0, sweep = 0;
  /// How far behind the hip the middle of that is.
  float trail = 0;
  /// How high a foot is lifted, and at what share of its swing.
  float lift = 0, peak = 0;
  /// A long foot's roll as it lands and as it leaves, and how far any foot hangs in the air.
  float strike = 0, push = 0, hang = 0;
  float bounce = 0, lean = 0;
  /// How far a foot is flung back after it leaves the ground, and forward before it lands.
  float kick = 0, fling = 0;
};

inline constexpr GaitStyle kWalk{.seconds = 1.0F,
                                 .duty = 0.58F,
                                 .sweep = 0.84F,
                                 .trail = 0.08F,
                                 .lift = 0.085F,
                                 .peak = 0.42F,
                                 .strike = 16,
                                 .push = 36,
                                 .hang = 10,
                                 .bounce = 0.03F,
                                 .lean = 3};

inline constexpr GaitStyle kRun{.seconds = 0.64F,
                                .duty = 0.29F,
                                .sweep = 0.84F,
                                .trail = 0.17F,
                                .lift = 0.28F,
                                .peak = 0.38F,
                                .strike = 6,
                                .push = 42,
                                .hang = 45,
                                .bounce = 0.06F,
                                .lean = 13,
                                .kick = 0.36F,
                                .fling = 0.3F};

inline constexpr GaitStyle kAmble{.seconds = 1.1F,
                                  .duty = 0.64F,
                                  .sweep = 0.7F,
                                  .lift = 0.13F,
                                  .peak = 0.45F,
                                  .push = 22,
                                  .hang = 45,
                                  .bounce = 0.016F};

inline constexpr GaitStyle kGallop{.seconds = 0.58F,
                                   .duty = 0.26F,
                                   .sweep = 0.82F,
                                   .lift = 0.3F,
                                   .peak = 0.48F,
                                   .push = 28,
                                   .hang = 60,
                                   .bounce = 0.1F,
                                   .kick = 0.3F,
                                   .fling = 0.34F};

inline constexpr GaitStyle kScuttle{
    .seconds = 0.8F, .duty = 0.58F, .sweep = 0.42F, .lift = 0.17F, .peak = 0.5F, .bounce = 0.012F};

inline constexpr GaitStyle kScurry{
    .seconds = 0.42F, .duty = 0.48F, .sweep = 0.52F, .lift = 0.2F, .peak = 0.5F, .bounce = 0.02F};

inline constexpr GaitStyle kMarch{
    .seconds = 0.9F, .duty = 0.54F, .lift = 0.25F, .peak = 0.48F, .bounce = 0.028F};

inline constexpr GaitStyle kJog{
    .seconds = 0.58F, .duty = 0.36F, .lift = 0.4F, .peak = 0.48F, .bounce = 0.055F};

}  // namespace rigwright::motion
