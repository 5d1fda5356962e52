import { propModel } from "./display-model.js";

const spawn = (name: string): string => `\
@PointClass size(-15 -15 -24, 15 15 32) color(0 255 0) = ${name} : "Where a player starts."
[
  angle(float) : "angle" : "0" : "The way the player faces, in degrees: 0 is east, 90 north"
]`;

/** What the compiler and the level read by themselves, so that no definition describes it. */
export const COMPILER_CLASSES: Readonly<Record<string, string>> = {
  worldspawn: `\
@SolidClass = worldspawn : "The level itself."
[
  message(string) : "message" : : "The level's title"
  music(string) : "music" : : "A file to loop; or an intro, a space and a loop"
  gravity(float) : "gravity" : "800" : "How fast things fall, in units a second squared"
  _ambient(float) : "_ambient" : "0" : "Light that is added everywhere"
  _minlight(float) : "_minlight" : "0" : "The least light that anything gets"
  _color(string) : "_color" : "1 1 1" : "The colour of those two"
  _sunlight(float) : "_sunlight" : "0" : "A sun that shines through the sky"
  _sunlight_color(string) : "_sunlight_color" : "1 1 1" : "Its colour"
  _sun_direction(string) : "_sun_direction" : "45 60" : "Its bearing and height, in degrees"
  _skylight(float) : "_skylight" : "0" : "Light from the whole sky"
  _lightmapscale(float) : "_lightmapscale" : "1" : "A factor on the size of shadows' texels"
  _pixelart(integer) : "_pixelart" : : "1 draws textures as crisp squares"
  fog(string) : "fog" : : "A density, such as 0.03, then red, green and blue"
]`,
  info_player_start: spawn("info_player_start"),
  info_player_deathmatch: spawn("info_player_deathmatch"),
  light: `\
@PointClass size(-8 -8 -8, 8 8 8) color(255 255 128) = light : "Light that is baked into the level. With a name, it has the inputs toggle (main), on, off and strength."
[
  targetname(target_source) : "targetname" : : "The name that wires switch it by"
  startOff(integer) : "startOff" : : "1 keeps a named light dark until it is switched on"
  style(string) : "style" : : "A flicker from 1 to 11; or letters, ten a second, where a is dark and m is normal"
  light(float) : "light" : "300" : "Its strength"
  _color(string) : "_color" : "1 1 1" : "Its colour"
  target(target_destination) : "target" : : "Makes it a spot that points at this entity"
  radius(float) : "radius" : "64" : "A spot's radius at its target"
  spawnflags(flags) =
  [
    1 : "linear" : 0 : "It fades evenly with distance"
  ]
]`,
  misc_model: `\
@PointClass size(-16 -16 -16, 16 16 16) color(255 128 128) ${propModel()} = misc_model : "A model that is baked into the level."
[
  model(string) : "model" : : "A glTF, OBJ, MD3, 3DS or ASE file"
  angle(float) : "angle" : "0" : "Its yaw, in degrees"
  modelscale(float) : "modelscale" : "1" : "A factor on its size"
  target(target_destination) : "target" : : "A brush entity to move with"
  _remap(string) : "_remap" : : "old;new paints a material with another shader. * stands for all"
  spawnflags(flags) =
  [
    2 : "solid" : 0 : "It stops players"
  ]
]`,
  misc_external_map: `\
@PointClass size(-16 -16 -16, 16 16 16) color(255 128 128) = misc_external_map : "The brushes of another map."
[
  _external_map(string) : "_external_map" : : "The file, from this map's folder"
  _external_map_classname(string) : "_external_map_classname" : : "What they become, if not part of the world"
  _external_map_angles(string) : "_external_map_angles" : "0 0 0" : "Pitch, yaw and roll, in degrees"
  _external_map_scale(string) : "_external_map_scale" : "1" : "One factor, or one for each axis"
]`,
  func_group: '@SolidClass = func_group : "Brushes that join the world." []',
  func_detail: '@SolidClass = func_detail : "Brushes that neither seal the level nor shape visibility." []',
  func_detail_illusionary: '@SolidClass = func_detail_illusionary : "Detail that is not solid." []',
};
