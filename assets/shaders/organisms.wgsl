// Draws a texture of one pixel a cell as the sprites would look: a rounded body in a faint halo.
// The texture's colours are multiplied by their opacity, which is below 1 for a ghost or the ground.
// An opacity just below 1 marks a mass, which fills its cell.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Shape {
    // The texture's size, and the screen's pixels to one of its own.
    size: vec2<f32>,
    zoom: f32,
    // 1 for the glowing look, 0 for plain squares.
    glow: f32,
    board: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shape: Shape;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cells: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var blending: sampler;

// How much of a pixel at `at`, from the middle of its cell, the body covers.
fn body(at: vec2<f32>) -> f32 {
    let radius = mix(0.06, 0.17, shape.glow);
    let corner = abs(at) - (mix(0.46, 0.42, shape.glow) - radius);
    let distance = length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
    return saturate(0.5 - distance * shape.zoom) * (1.0 - 0.9 * shape.glow * dot(at, at));
}

// From 0 to 1, the same all over a cell.
fn grain(place: vec2<f32>) -> f32 {
    let cell = bitcast<vec2<u32>>(vec2<i32>(floor(place)));
    let mixed = cell.x * 0x7feb352du + cell.y * 0x846ca68bu;
    return f32(((mixed ^ (mixed >> 15u)) * 0x7feb352du) >> 28u) / 16.0;
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let place = mesh.uv * shape.size;
    let soft = textureSampleLevel(cells, blending, mesh.uv, 0.0);
#ifdef CLOSE
    let own = textureLoad(cells, vec2<i32>(min(place, shape.size - 0.5)), 0);
    // Where a cell is only a few pixels, its outline would make moire, so it gives way to its mean.
    let shaped = mix(0.68, body(fract(place) - 0.5), smoothstep(2.0, 4.5, shape.zoom));
    let is_mass = abs(own.a - 254.0 / 255.0) < 0.002;
    let is_ground = own.a < 0.02;
    let solid = own * select(select(shaped, 0.82, is_ground), 0.82 - 0.2 * grain(mesh.world_position.xy), is_mass);
    let color = solid + soft * 0.17 * shape.glow * (1.0 - solid.a);
#else
    let color = soft * 0.9;
#endif
    return vec4(color.rgb + shape.board.rgb * (1.0 - color.a), 1.0);
}
