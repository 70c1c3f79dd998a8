// RUN: shale-translate --import-hlsl --split-input-file --verify-diagnostics %s

// Each wrong statement is reported, and a name whose declaration failed is not reported again.
struct Light { float3 color; };
Texture2D image;
SamplerState state;
cbuffer Frame { float time; }
void change(out float x) { x = 1; }
// expected-note @-1 {{it is declared here}}
void main() {
  Light light;
  float3 a = light.colour; // expected-error {{'Light' has no member 'colour'; did you mean 'color'?}}
  a.x = 1;
  float b = saturat(1); // expected-error {{unknown function 'saturat'; did you mean 'saturate'?}}
  float4 c = float2(1, 2); // expected-error {{cannot convert 'float2' to 'float4'}}
  float4 d = float4(1, 2, 3); // expected-error {{'float4' takes 4 values, not 3}}
  float2 e = 0;
  e.z; // expected-error {{'float2' has no member 'z'}}
  e.xx = 1; // expected-error {{repeats a component}}
  e[2]; // expected-error {{index 2 is outside of 'float2'}}
  e & 1; // expected-error {{'&' cannot take 'float2'}}
  if (e > 0) {} // expected-error {{a condition must be a scalar, not 'bool2'}}
  time = 1; // expected-error {{this is read-only}}
  change(time); // expected-error {{the argument for 'x' must be something that can be assigned to}}
  change(light); // expected-error {{'change' cannot be called with (Light)}}
  image.Smaple(state, e); // expected-error {{did you mean 'Sample'?}}
  image.SampleCmp(state, e, 0); // expected-error {{takes a SamplerComparisonState}}
  float sized[time]; // expected-error {{this must be a constant}}
  int16_t narrow; // expected-error {{needs -enable-16bit-types}}
  break; // expected-error {{needs a loop or a switch}}
}

// -----
void main() {
  int a = 1 // expected-error {{expected ';'}}
  int b = (2; // skipped with the statement before it
  a = ); // expected-error {{expected an expression, not ')'}}
  a = 09; // expected-error {{'09' is not a valid number}}
}

// -----
void f(int a, float b) {} // expected-note {{it could be this one}}
void f(float a, int b) {} // expected-note {{it could be this one}}
void declared();
void main() {
  f(1, 1); // expected-error {{the call of 'f' is ambiguous}}
  declared(); // expected-error {{'declared' is called, but has no body}}
  later(); // expected-error {{'later' is called before it is declared}}
  switch (1) { case 1: case 1: break; } // expected-error {{has this label already}}
}
void later() {} // expected-note {{it is declared here}}

// -----
float4 main() : SV_Target { return 1; }
float4 main() : SV_Target { return 2; } // expected-error {{'main' is defined twice}}

// -----
float brightness = 1; // expected-warning {{its initializer is ignored; is 'static' missing?}}
[unrol] void main() {} // expected-warning {{did you mean 'unroll'?}}

// -----
float4 main(float4 color) : SV_Target { return color; } // expected-error {{'color' needs a semantic}}

// -----
float4 main() : SV_Traget { return 0; } // expected-error {{did you mean 'SV_Target'?}}

// -----
// expected-error @+1 {{either all inputs have a vk::location, or none}}
void main([[vk::location(0)]] float a : A, float b : B) {}

// -----
[[vk::ext_instruction(1)]] void inlined(); // expected-error {{Shale has no inline SPIR-V yet}}
RayQuery<RAY_FLAG_NONE> query; // expected-error {{Shale has no ray tracing yet}}
void main() {
  Texture2D image = ResourceDescriptorHeap[0]; // expected-error {{Shale has no descriptor heaps yet}}
  inlined();
}

// -----
#if 1 // expected-error {{this conditional has no #endif}}

// -----
#define PAIR(a, b) a
PAIR(1) // expected-error {{takes 2 arguments, not 1}}

// -----
static_assert(sizeof(float3) == 16, "padded"); // expected-error {{the assertion fails: padded}}
void main() {}

// -----
template <typename T> T first(T x) { return x.y; } // expected-error {{'int' has no member 'y'}}
template <typename T> struct Box { T item; }; // expected-error {{'void' cannot be used here}}
void main() {
  first(1); // expected-note {{in the template's instance that is used here}}
  Box<void> box; // expected-note {{in the template's instance that is used here}}
}

// -----
BlendState Opaque { BlendEnable[0] = FALSE; }; // expected-warning {{belongs to effects}}
struct Position { float3 xyz; };
struct Color { float3 rgb; };
struct Vertex : Position, Color {}; // expected-error {{only the first base of a struct can have data}}
void main() {}
