// What a mesh's vertices hand on to its pixels.

VARYING vec3 v_position;
VARYING vec3 v_normal;
// The position in the mesh's own frame, for grain that sticks to a moving thing.
VARYING vec3 v_local;
// The vertex's colour times the instance's, and the instance's glow. Centroid sampling keeps
// multisampled edges from reading beyond a thin triangle.
centroid VARYING vec4 v_colour;
VARYING vec4 v_data;
flat VARYING vec4 v_first;
flat VARYING vec4 v_second;
flat VARYING int v_surface;

// `Surface` in src/mesh.rs.
const int PLASTER = 0, WOOD = 1, PAINT = 2, METAL = 3, FABRIC = 4, LEAF = 5, STONE = 6, ASPHALT = 7,
    LAMP = 8, LETTERING = 9, CARD = 10, STAINED_GLASS = 11, MOSSY_STONE = 12;
