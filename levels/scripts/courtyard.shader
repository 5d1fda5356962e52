textures/courtyard/sky
{
	qer_editorimage textures/courtyard/sky.jpg
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	q3map_sun 1 0.92 0.76 130 -35 48
	q3map_skylight 85 3
	skyParms - 512 -
	{
		map textures/courtyard/sky.jpg
		tcMod scroll 0.01 0.004
	}
}

textures/courtyard/water
{
	qer_editorimage textures/courtyard/water.png
	qer_trans 0.5
	surfaceparm water
	surfaceparm nonsolid
	surfaceparm nolightmap
	surfaceparm trans
	cull none
	{
		map textures/courtyard/water.png
		blendFunc blend
		tcMod scroll 0.03 0.02
	}
}

textures/courtyard/lamp
{
	qer_editorimage textures/courtyard/lamp.jpg
	surfaceparm nolightmap
	{
		map textures/courtyard/lamp.jpg
	}
}

textures/courtyard/crystal
{
	qer_editorimage textures/courtyard/crystal.jpg
	surfaceparm nolightmap
	q3map_surfacelight 900
	{
		map textures/courtyard/crystal.jpg
	}
}

textures/courtyard/glass
{
	qer_editorimage textures/courtyard/glass.jpg
	surfaceparm nolightmap
	q3map_surfacelight 300
	{
		map textures/courtyard/glass.jpg
	}
}

textures/courtyard/arch
{
	qer_editorimage textures/courtyard/trim.jpg
	{
		map $lightmap
	}
	{
		map textures/courtyard/trim.jpg
		blendFunc filter
	}
}

textures/courtyard/vault
{
	qer_editorimage textures/courtyard/plaster.jpg
	{
		map $lightmap
	}
	{
		map textures/courtyard/plaster.jpg
		blendFunc filter
	}
}
