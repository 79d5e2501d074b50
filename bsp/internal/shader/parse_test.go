package shader

import (
	"strings"
	"testing"
)

func verdict(text, name string) Verdict { return Parse(text).Verdicts[Key(name)] }

var opaque = Verdict{Draws: true}

func openedBy(word string) Verdict { return Verdict{Draws: true, Opening: word} }

const (
	withLightmaps = "if ! deluxe\n{ map $lightmap }\n{ map a blendFunc filter }\nendif\n"
	withBumps     = "if deluxe\n{ material a b }\nendif\n"
)

var shaderBodies = map[string]Verdict{
	"{ map a.tga }": opaque,
	"{ map $lightmap } { map a.tga blendFunc filter } { map b.tga blendFunc add detail depthFunc equal }": opaque,
	"{ map a.tga BLENDFUNC GL_ONE GL_ZERO }":                                               opaque,
	"{ map a.tga // blendFunc add\n }":                                                     opaque,
	"qer_editorimage a b\nq3map_sun 1 x\nsort additive cull front surfaceparm x { map a }": opaque,
	"{ map a rgbGen wave sin 0 .5 -1 2 tcMod scroll 1 1 rgbGen const ( 1 1 1 ) }":          opaque,
	"deformVertexes normal 1 2 { animMap 2 a b\n}":                                         opaque,
	"diffuseMap a":            opaque,
	"implicitMap -":           opaque,
	withLightmaps + withBumps: opaque,
	withBumps + "{ map a }":   opaque,

	"{ map a.tga blendFunc GL_ONE GL_ZERO alphaFunc GT0 } { map $lightmap }": openedBy("alphafunc gt0"),
	"{ map a.tga blendfunc gl_one gl_one }":                                  openedBy("blendfunc gl_one gl_one"),
	"{ diffuseMap a blend blend }":                                           openedBy("blend blend"),
	"{ map a blend none }":                                                   openedBy("blend none"),
	"{ map a depthFunc equal }":                                              openedBy("depthfunc equal"),
	"{ map a detail } { map b blendFunc add }":                               openedBy("detail"),
	"{ rgbGen identity } { map b blendFunc add }":                            openedBy("{ }"),
	"{ map a maskColor }":                                                    openedBy("maskcolor"),
	"{ map a } { map b newWord }":                                            openedBy("newword"),
	"implicitMask -":                                                         openedBy("implicitmask"),
	"deformVertexes autosprite { map a.tga }":                                openedBy("deformvertexes autosprite"),
	"deformVertexes move 0 0 9 sin 1 1 0 1 { map a }":                        openedBy("deformvertexes move"),
	"cull back { map a }":                                                    openedBy("cull back"),
	"distanceCull 1 2 0.5 { map a }":                                         openedBy("distancecull"),
	"dp_refract 1 1 1 1 { map a }":                                           openedBy("dprefract"),
	"dp_camera { map a }":                                                    openedBy("dpcamera"),
	"dpshaderkillifcvar x { map a }":                                         openedBy("dpshaderkillifcvar"),
	withBumps:                                                                openedBy("if"),
	withBumps + "{ map a blendFunc add }":                                    openedBy("blendfunc add"),
	"if ( $r_mode == 1 )\n{ map a }\n{ map b }":                              openedBy("if"),
	"template other a":                                                       {Opening: "template"},

	"portal { map a.tga }": {Draws: true, Portal: true, Far: true},
	"portal { map a.tga } { map b.tga alphaGen portal 256 }": {Draws: true, Portal: true},
	"portal { map a.tga alphaGen portal 1024 }":              {Draws: true, Portal: true, Far: true},
	"sort portal { map a.tga }":                              {Draws: true, Portal: true, Far: true},
	"sort 1 { map a.tga }":                                   {Draws: true, Portal: true, Far: true},
	"dp_reflect 0 1 1 1 1 { map a }":                         {Draws: true, Mirror: true},
	"dpwater 1 1 { map a }":                                  {Draws: true, Mirror: true, Opening: "dpwater"},
	"skyparms - 512 - { map clouds.tga blendFunc blend }":    {Draws: true, Undrawn: true},
	"surfaceparm nodraw { map a }":                           {Draws: true, Undrawn: true},
	"surfaceparm nodraw newWord":                             {Undrawn: true},
	"surfaceparm nonsolid":                                   {Undrawn: true},
	"cull Disable { map a.tga }":                             {Draws: true, TwoSided: true},
	"if deluxe\ncull none\nendif\n{ map a }":                 opaque,
}

func TestAShaderIsOpaqueOnlyIfEveryWordLeavesItSo(t *testing.T) {
	for body, want := range shaderBodies {
		text := "before { { blendFunc add } }\r\nTextures\\Test.TGA\r\n{ " + body + " } after { { alphaFunc GT0 } }"
		if got := verdict(text, "textures/test"); got != want {
			t.Errorf("%q gives %+v, want %+v", body, got, want)
		}
	}
}

func TestOfTwoShadersWithOneNameTheOneThatCoversLessCounts(t *testing.T) {
	const plain, blended, twoSided = "a { { map a } } ", "a { { map a blendFunc add } } ", "a { cull none { map a } } "
	for text, want := range map[string]Verdict{
		plain + blended: openedBy("blendfunc add"), blended + plain: openedBy("blendfunc add"),
		plain + twoSided: opaque, twoSided + plain: opaque,
	} {
		if got := verdict(text, "a"); got != want {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestAnUnclosedShaderIsSeeThrough(t *testing.T) {
	if got := verdict("glass { { map a.tga ", "glass"); got != openedBy("{") {
		t.Errorf("the verdict is %+v", got)
	}
}

func TestASyntaxErrorIsNamedAndLosesNoOtherShader(t *testing.T) {
	const glass = "textures/glass\n{\n{\nmap a\nblendFunc blend\n}\n}\n"
	for text, flaw := range map[string]string{
		"// c\r" + strings.ReplaceAll(glass, "\n", "\r"): "",
		"textures/glass{{map a blendFunc blend}}":        "",
		"\ufeff/* a\nb */ " + glass + "\x00":             "",
		"\na/b\n{\n{\nmap a\n}\n" + glass:                `line 2: the shader "a/b" lacks a }`,
		"a/b\n{\n{\nmap a\n" + glass:                     `line 1: the shader "a/b" lacks a }`,
		"/*\n*/ a/b { { map a } } }\n" + glass:           "line 2: a } outside any shader",
		"a/b\r\n{ { { } } }\r\n" + glass:                 "line 2: a { inside a stage",
		"\n\n/* open\n" + glass:                          "line 3: a /* comment is not closed",
		"a/b { { map \"a\n} }\n" + glass:                 "line 1: a quote is not closed",
		"=====\n" + glass:                                `line 1: "=====" is not followed by {`,
		"\n\x00\n" + glass:                               "line 2: a NUL byte, as in UTF-16",
	} {
		if s := Parse(text); s.Flaw != flaw || s.Verdicts["textures/glass"] != openedBy("blendfunc blend") {
			t.Errorf("%q gives %v and the flaw %q, want %q", text, s.Verdicts, s.Flaw, flaw)
		}
	}
}

func FuzzScript(f *testing.F) {
	for body := range shaderBodies {
		f.Add("textures/a\n{ " + body + " }")
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := Parse(text).Verdicts
		if len(s) > strings.Count(text, "{") {
			t.Errorf("%d shaders came from %q", len(s), text)
		}
	})
}

func TestAScriptWithADotInItsNameIsFoundWithAndWithoutAnExtension(t *testing.T) {
	for _, material := range []string{"textures/m/wall.v2.tga", "textures/m/wall.v2"} {
		if verdict("textures/m/wall.v2 { {\nblendFunc add\n} }", material).Opening == "" {
			t.Errorf("%s is not see-through", material)
		}
	}
}
