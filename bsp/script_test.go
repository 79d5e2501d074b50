package bsp

import (
	"strings"
	"testing"
)

func verdict(text, name string) Script {
	s := scripts{}
	s.parse(text)
	return s[materialKey(name)]
}

var shaderBodies = map[string]Script{
	"{ map a.tga }": Scripted,
	"{ map $lightmap } { map a.tga blendFunc filter } { map b.tga blendFunc add }": Scripted,
	"{ map a.tga BLENDFUNC GL_ONE GL_ZERO }":                                       Scripted,
	"{ map a.tga // blendFunc add\n }":                                             Scripted,
	"skyparms - 512 - { map clouds.tga blendFunc blend }":                          Scripted,
	"diffuseMap a":  Scripted,
	"implicitMap -": Scripted,
	"{ map a.tga blendFunc GL_ONE GL_ZERO alphaFunc GT0 } { map $lightmap }": Scripted | SeeThrough,
	"{ map a.tga blendfunc gl_one gl_one }":                                  Scripted | SeeThrough,
	"{ map a.tga blendFunc blend }":                                          Scripted | SeeThrough,
	"{ diffuseMap a blend blend }":                                           Scripted | SeeThrough,
	"implicitMask -":                                                         Scripted | SeeThrough,
	"deformVertexes autosprite { map a.tga }":                                Scripted | SeeThrough,
	"portal { map a.tga }":                                                   Scripted | Portal,
	"sort portal { map a.tga }":                                              Scripted | Portal,
	"surfaceparm nodraw":                                                     0,
}

func TestAShadersFirstStageSaysWhetherItCanBeSeenThrough(t *testing.T) {
	for body, want := range shaderBodies {
		text := "before { { blendFunc add } }\r\nTextures\\Test.TGA\r\n{ " + body + " } after { { alphaFunc GT0 } }"
		if got := verdict(text, "textures/test"); got != want {
			t.Errorf("%q gives %03b, want %03b", body, got, want)
		}
	}
}

func TestOfTwoShadersWithOneNameTheSeeThroughOneCounts(t *testing.T) {
	const opaque, blended = "a { { map a } } ", "a { { blendFunc add } } "
	if verdict(opaque+blended, "a")&verdict(blended+opaque, "a")&SeeThrough == 0 {
		t.Error("the order decides")
	}
}

func TestAnUnclosedShaderDoesNotVouchForItsMaterial(t *testing.T) {
	if got := verdict("glass { { map a.tga ", "glass"); got != 0 {
		t.Errorf("the verdict is %03b", got)
	}
}

func FuzzScript(f *testing.F) {
	for body := range shaderBodies {
		f.Add("textures/a\n{ " + body + " }")
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := scripts{}
		s.parse(text)
		if len(s) > strings.Count(text, "{") {
			t.Errorf("%d shaders came from %q", len(s), text)
		}
	})
}
