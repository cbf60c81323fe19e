// The desert's wind, heat and dust. `mood` is the heat, the storm, and how much sand is blowing.

// As `Nature::wind` has it, from 0 to 1.
float gust() { return max(0.0, (0.35 + sin(1.3 * wind_time) + 0.5 * sin(0.47 * wind_time)) / 1.85); }

// How far the gusts have carried a thing ahead of a steady wind, up to about 1 either way.
float surge() { return -0.42 * cos(1.3 * wind_time) - 0.57 * cos(0.47 * wind_time); }

// How far the air has moved, in units of its mean speed.
float blown() { return wind_time + 0.8 * surge(); }

// Hot air over far ground shows the sky, in wavering pools.
float mirage(vec3 position) {
    vec3 ray = position - eye;
    float away = length(ray), bearing = ray.x / (abs(ray.x) + abs(ray.z) + 1e-3);
    float waver = value_noise(vec2(bearing * 22.0 + 0.3 * time, ray.y / away * 420.0 - 1.1 * time));
    float pools = smoothstep(0.25, 0.6, waver + 0.4 * smoothstep(500.0, 1100.0, away));
    float low = fall(0.002, 0.004 + 0.008 * waver, position.y / away) * fall(0.015, 0.04, -ray.y / away);
    return mood.x * (1.0 - evening) * pools * low * smoothstep(130.0, 420.0, away);
}
