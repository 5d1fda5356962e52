// The sky is also the first level's sun.
textures/arena/sky
{
	qer_editorimage env/evening_up.jpg
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	q3map_sun 1 0.8 0.55 80 228 42
	q3map_skylight 55 3
	skyParms env/evening - -
}

textures/arena/water
{
	qer_editorimage textures/arena/ripples.jpg
	qer_trans 0.5
	surfaceparm water
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	{
		map $whiteimage
		blendFunc blend
		rgbGen const ( 0.05 0.55 0.65 )
		alphaGen const 0.45
	}
	{
		map textures/arena/ripples.jpg
		blendFunc add
		tcMod turb 0 0.03 0 0.2
		tcMod scroll 0.02 0.03
	}
}

// The sides of a body of water.
textures/arena/no_water
{
	qer_editorimage textures/arena/ripples.jpg
	qer_trans 0.2
	surfaceparm water
	surfaceparm nodraw
	surfaceparm nonsolid
	surfaceparm trans
}

textures/arena/lava
{
	qer_editorimage textures/arena/lava.jpg
	surfaceparm lava
	surfaceparm nonsolid
	surfaceparm nolightmap
	{
		map textures/arena/lava.jpg
		tcMod turb 0 0.04 0 0.1
		tcMod scroll 0 0.04
	}
}

textures/arena/lava_fall
{
	qer_editorimage textures/arena/lava_fall.jpg
	surfaceparm nolightmap
	{
		map textures/arena/lava_fall.jpg
		tcMod scale 1 0.5
		tcMod scroll 0 -0.35
	}
}

textures/arena/runes
{
	qer_editorimage textures/arena/runes.jpg
	surfaceparm nolightmap
	{
		map textures/arena/runes.jpg
		tcMod scroll 0.2 0
	}
}
